// It makes room for a hundred million rolls.
#include <cstdlib>
#include <iostream>
using namespace std;

int main() {
    int sums[100000000];
    for (int i = 0; i < 5; i++) {
        int die1 = rand() % 6 + 1;
        int die2 = rand() % 6 + 1;
        sums[i] = die1 + die2;
        cout << "Player rolled " << die1 << " + " << die2 << " = " << die1 + die2 << endl;
    }
    return 0;
}
