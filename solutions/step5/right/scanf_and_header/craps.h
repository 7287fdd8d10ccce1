#pragma once
#include <cstdio>
#include <cstdlib>

inline int rollDice() {
    int sum = rand() % 6 + rand() % 6 + 2;
    printf("Player rolled %d\n", sum);
    return sum;
}

inline bool playerWins() {
    int point = rollDice(), roll;
    if (point == 7 || point == 11) return true;
    if (point < 4 || point == 12) return false;
    do roll = rollDice();
    while (roll != point && roll != 7 && roll > 3 && roll < 12);
    return roll == point;
}
