/* With no space before %c, the Enter key is the next answer. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define STAKE 5

static int roll_dice() {
    int die1, die2;
    die1 = rand() % 6 + 1;
    die2 = rand() % 6 + 1;
    printf("Player rolled %d + %d = %d\n", die1, die2, die1 + die2);
    return die1 + die2;
}

int play_game() {
    int setpoint, throw;
    setpoint = roll_dice();
    if (setpoint == 7 || setpoint == 11) return 1;
    if (setpoint == 2 || setpoint == 3 || setpoint == 12) return 0;
    printf("Your setpoint is %d\n", setpoint);
    do {
        throw = roll_dice();
    } while (throw != setpoint && throw != 2 && throw != 3 && throw != 7 && throw != 12);
    return throw == setpoint;
}

show_money(int p_wins, int h_wins) {
    int net = (p_wins - h_wins) * STAKE;
    if (net > 0)
        printf("You won $%d!\n", net);
    else if (net < 0)
        printf("Pay $%d to the cashier on your way out.\n", -net);
    else
        printf("You broke even.\n");
}

main() {
    int p_wins = 0, h_wins = 0;
    char answer;
    srand(time(NULL));
    do {
        if (play_game()) {
            puts("Player Wins!");
            p_wins++;
        } else {
            puts("House Wins!");
            h_wins++;
        }
        printf("Play again? (y/n) ");
        scanf("%c", &answer);
    } while (answer == 'y');
    show_money(p_wins, h_wins);
}
