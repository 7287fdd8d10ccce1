/* Step 6 in C, where a name needs memory of its own. */

#include <stdio.h>
#include <stdlib.h>

const char *RANKS[] = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};

char *cardName(int n) {
    char *new = malloc(4);
    sprintf(new, "%s%c", RANKS[(n - 1) % 13], "HCSD"[(n - 1) / 13]);
    return new;
}

int main(void) {
    for (int n = 1; n <= 52; n += 12) {
        char *name = cardName(n);
        printf("Card %d is %s\n", n, name);
        free(name);
    }
    return 0;
}
