#include <cstdio>
#include <cstdlib>
#include <ctime>
#include "craps.h"

void showMoney(int pWins, int hWins);

int main() {
    srand((unsigned)time(nullptr));
    int won = 0, lost = 0;
    char again;
    do {
        if (playerWins()) { puts("You win!"); ++won; }
        else { puts("You lose!"); ++lost; }
        printf("Bet another $5 (y/n)? ");
        scanf(" %c", &again);
    } while (again != 'n');
    showMoney(won, lost);
}

void showMoney(int pWins, int hWins) {
    double net = 5.0 * (pWins - hWins);
    if (pWins == hWins) puts("Nothing won, nothing lost.");
    else if (net > 0) printf("You won $%.2f!\n", net);
    else printf("Pay $%.2f to the cashier.\n", -net);
}
