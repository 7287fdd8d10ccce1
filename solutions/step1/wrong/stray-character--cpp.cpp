// A dash was pasted from a document.
#include <cstdlib>
#include <iostream>
using namespace std;

int main() {
    for (int i = 0; i < 6 – 1; i++) {
        int die1 = rand() % 6 + 1;
        int die2 = rand() % 6 + 1;
        cout << "Player rolled " << die1 << " + " << die2 << " = " << die1 + die2 << endl;
    }
    return 0;
}
