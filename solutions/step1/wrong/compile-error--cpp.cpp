// The loop's test is unfinished.
#include <cstdlib>
#include <iostream>
using namespace std;

int main() {
    for (int i = 0; i < ; i++) {
        int die1 = rand() % 6 + 1;
        int die2 = rand() % 6 + 1;
        cout << "Player rolled " << die1 << " + " << die2 << " = " << die1 + die2 << endl;
    }
    return 0;
}
