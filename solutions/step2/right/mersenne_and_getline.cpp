#include <iostream>
#include <random>
#include <string>

int main() {
    std::cout << "Seed, or 0 for any: ";
    std::string line;
    std::getline(std::cin, line);
    unsigned seed = std::stoul(line);
    std::mt19937 engine(seed != 0 ? seed : std::random_device{}());
    std::uniform_int_distribution<int> die(1, 6);
    for (int i = 1; i <= 5; ++i) {
        const int a = die(engine), b = die(engine);
        std::cout << "Player rolled " << a << " + " << b << " = " << a + b << '\n';
    }
}
