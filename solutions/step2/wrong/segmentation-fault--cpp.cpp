// scanf is given the variable, not its address.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

int main() {
    int seed = 0;
    cout << "Enter a seed (0 for the clock): ";
    scanf("%d", seed);
    if (seed == 0) {
        srand(time(0));
    } else {
        srand(seed);
    }

    for (int i = 0; i < 5; i++) {
        int die1 = rand() % 6 + 1;
        int die2 = rand() % 6 + 1;
        cout << "Player rolled " << die1 << " + " << die2 << " = " << die1 + die2 << endl;
    }
    return 0;
}
