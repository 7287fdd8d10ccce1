// scanf reads the Enter key as the next answer.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

const int STAKE = 5;  // dollars a game

// Roll two dice, show them, and return their sum.
int rollDice() {
    int die1 = rand() % 6 + 1;
    int die2 = rand() % 6 + 1;
    int total = die1 + die2;
    cout << "Player rolled " << die1 << " + " << die2 << " = " << total << endl;
    return total;
}

// Play one game, and return true if the player wins it.
bool playGame() {
    int first = rollDice();
    if (first == 7 || first == 11) {
        return true;
    }
    if (first == 2 || first == 3 || first == 12) {
        return false;
    }

    int setpoint = first;
    cout << "Your setpoint is " << setpoint << endl;
    while (true) {
        int total = rollDice();
        if (total == setpoint) {
            return true;
        }
        if (total == 2 || total == 3 || total == 7 || total == 12) {
            return false;
        }
    }
}

// Print what the player has won or owes.
void showMoney(int pWins, int hWins) {
    int net = (pWins - hWins) * STAKE;
    if (net > 0) {
        cout << "You won $" << net << "!" << endl;
    } else if (net < 0) {
        cout << "Pay $" << -net << " to the cashier on your way out." << endl;
    } else {
        cout << "You broke even." << endl;
    }
}

int main() {
    srand(time(0));
    int pWins = 0;
    int hWins = 0;
    char answer = 'y';
    while (answer == 'y') {
        if (playGame()) {
            cout << "Player Wins!" << endl;
            pWins++;
        } else {
            cout << "House Wins!" << endl;
            hWins++;
        }
        cout << "Play again? (y/n) ";
        scanf("%c", &answer);
    }
    showMoney(pWins, hWins);
    return 0;
}
