#include <sstream>
#include <string>

std::string cardName(const int card) {
    std::ostringstream name;
    switch (card % 13) {
        case 1: name << 'A'; break;
        case 11: name << 'J'; break;
        case 12: name << 'Q'; break;
        case 0: name << 'K'; break;
        default: name << card % 13;
    }
    name << "HCSD"[(card - 1) / 13];
    return name.str();
}

int main() {}
