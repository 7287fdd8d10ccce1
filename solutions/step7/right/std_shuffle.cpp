#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>
using namespace std;

string cardName(int n) {
    const vector<string> ranks{"K", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q"};
    return ranks.at(n % 13) + "HCSD"[(n - 1) / 13];
}

int main() {
    vector<int> deck(52);
    iota(deck.begin(), deck.end(), 1);
    random_device entropy;
    shuffle(deck.begin(), deck.end(), mt19937(entropy()));
    cout << "Your hand: " << cardName(deck[0]) << ' ' << cardName(deck[1]) << endl;
}
