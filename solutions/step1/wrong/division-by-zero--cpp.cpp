// It works out an average before the first roll is counted.
#include <cstdlib>
#include <iostream>
using namespace std;

int main() {
    for (int i = 0; i < 5; i++) {
        int die1 = rand() % 6 + 1;
        int die2 = rand() % 6 + 1;
        cout << "Player rolled " << die1 << " + " << die2 << " = " << die1 + die2 << endl;
        cout << "Average: " << (die1 + die2) / i << endl;
    }
    return 0;
}
