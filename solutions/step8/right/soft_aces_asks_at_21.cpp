#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Hand { string owner; int total; int softAces; };
vector<int> deck;

string cardName(int n) {
    int rank = (n - 1) % 13;
    return (rank == 9 ? string("10") : string(1, "A23456789TJQK"[rank])) + "HCSD"[(n - 1) / 13];
}

int cardValue(int n) {
    int rank = (n - 1) % 13;
    return rank == 0 ? 11 : rank > 9 ? 10 : rank + 1;
}

void hit(Hand &hand) {
    int place = rand() % deck.size(), card = deck[place];
    deck.erase(deck.begin() + place);
    cout << hand.owner << " draws " << cardName(card) << "\n";
    hand.total += cardValue(card);
    if (cardValue(card) == 11) hand.softAces++;
    for (; hand.total > 21 && hand.softAces > 0; hand.softAces--) hand.total -= 10;
}

int main() {
    srand(time(0));
    for (int n = 1; n <= 52; n++) deck.push_back(n);
    Hand player = {"Player", 0, 0}, dealer = {"Dealer", 0, 0};
    hit(player); hit(dealer); hit(player);
    string answer;
    while (player.total <= 21 && answer != "s") {
        cout << "Hit or stand? ";
        getline(cin, answer);
        if (answer == "h") hit(player);
    }
    while (player.total <= 21 && dealer.total < 17) hit(dealer);
    if (player.total > 21) cout << "House Wins!\n";
    else if (dealer.total > 21 || player.total > dealer.total) cout << "Player Wins!\n";
    else cout << (player.total == dealer.total ? "Push\n" : "House Wins!\n");
}
