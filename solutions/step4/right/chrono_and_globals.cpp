#include <chrono>
#include <iostream>
#include <random>
#include <thread>

std::mt19937 engine(std::chrono::system_clock::now().time_since_epoch().count());
int point = 0;

int rollDice() {
    static std::uniform_int_distribution<int> die(1, 6);
    return die(engine) + die(engine);
}

int main() {
    const char *verdict = nullptr;
    while (!verdict) {
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        int roll = rollDice();
        std::cout << "Player rolled " << roll << "\n";
        if (roll == 2 || roll == 3 || roll == 12 || (point && roll == 7)) verdict = "You lose.";
        else if (point ? roll == point : roll == 7 || roll == 11) verdict = "You win!";
        else if (!point) point = roll;
    }
    std::cout << verdict << "\n";
}
