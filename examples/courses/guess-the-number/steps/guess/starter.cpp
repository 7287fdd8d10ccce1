// Guess the number. Read the handout with: labs show guess

#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

int main() {
    // TODO: pick a number, and answer guesses until one is correct.
    return 0;
}
