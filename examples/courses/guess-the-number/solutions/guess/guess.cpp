// Guess the number.

#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

int main() {
    srand(time(0));
    int secret = rand() % 100 + 1;
    int guess = 0;
    while (guess != secret) {
        cout << "Your guess: ";
        cin >> guess;
        if (guess < secret) {
            cout << "Too low" << endl;
        } else if (guess > secret) {
            cout << "Too high" << endl;
        }
    }
    cout << "Correct!" << endl;
    return 0;
}
