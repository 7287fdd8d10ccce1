// <= where < was meant.
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
using namespace std;

const string RANKS[13] = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
const string SUITS[4] = {"H", "C", "S", "D"};

// Return the name of card n, from 1 (AH) to 52 (KD).
string cardName(int n) {
    int place = n - 1;  // arrays count from 0
    return RANKS[place % 13] + SUITS[place / 13];
}

// Return the points that card n is worth.
int cardValue(int n) {
    int rank = (n - 1) % 13 + 1;
    if (rank == 1) {
        return 11;
    }
    if (rank > 10) {
        return 10;
    }
    return rank;
}

int randomCard() {
    return rand() % 52 + 1;
}

// Deal a card that is still in the deck, announce it, and return its value.
int draw(string who, bool dealt[]) {
    int card = randomCard();
    while (dealt[card]) {
        card = randomCard();
    }
    dealt[card] = true;
    cout << who << " draws " << cardName(card) << endl;
    return cardValue(card);
}

int main() {
    srand(time(0));
    bool dealt[53] = {false};  // cards count from 1, so place 0 is not used
    int player = draw("Player", dealt);
    player += draw("Player", dealt);
    int dealer = draw("Dealer", dealt);

    while (player <= 21) {
        char answer;
        cout << "You have " << player << ". Hit or stand? (h/s) ";
        cin >> answer;
        if (answer == 's') {
            break;
        }
        player += draw("Player", dealt);
    }
    if (player > 21) {
        cout << "House Wins!" << endl;
        return 0;
    }

    while (dealer <= 17) {
        dealer += draw("Dealer", dealt);
    }
    if (dealer > 21 || player > dealer) {
        cout << "Player Wins!" << endl;
    } else if (player == dealer) {
        cout << "Push" << endl;
    } else {
        cout << "House Wins!" << endl;
    }
    return 0;
}
