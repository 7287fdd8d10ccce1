// C++, saved under a name that ends in .c.

#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

// Roll two dice, show them, and return their sum.
int rollDice() {
    int die1 = rand() % 6 + 1;
    int die2 = rand() % 6 + 1;
    int total = die1 + die2;
    cout << "Player rolled " << die1 << " + " << die2 << " = " << total << endl;
    return total;
}

int main() {
    srand(time(0));
    while (true) {
        int total = rollDice();
        if (total == 7 || total == 11) {
            cout << "Player Wins!" << endl;
            return 0;
        }
        if (total == 2 || total == 3 || total == 12) {
            cout << "House Wins!" << endl;
            return 0;
        }
        cout << "No Winner : Roll again" << endl;
    }
}
