// Nothing calls srand.
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
using namespace std;

const string RANKS[13] = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
const string SUITS[4] = {"H", "C", "S", "D"};

// Return the name of card n, from 1 (AH) to 52 (KD).
string cardName(int n) {
    int place = n - 1;  // arrays count from 0
    return RANKS[place % 13] + SUITS[place / 13];
}

int randomCard() {
    return rand() % 52 + 1;
}

int main() {
    int first = randomCard();
    int second = first;
    while (second == first) {
        second = randomCard();
    }
    cout << "Your hand: " << cardName(first) << " " << cardName(second) << endl;
    return 0;
}
