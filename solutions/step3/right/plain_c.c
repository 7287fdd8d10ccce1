/* Step 3 in C, with names that C++ keeps for itself. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int rollDice(void) {
    int die1 = rand() % 6 + 1;
    int die2 = rand() % 6 + 1;
    int throw = die1 + die2;
    printf("Player rolled %d + %d = %d\n", die1, die2, throw);
    return throw;
}

int main(void) {
    int throw;
    srand(time(NULL));
    for (;;) {
        throw = rollDice();
        if (throw == 7 || throw == 11) {
            puts("Player Wins!");
            break;
        }
        if (throw == 2 || throw == 3 || throw == 12) {
            puts("House Wins!");
            break;
        }
        puts("No Winner : Roll again");
    }
}
