#include <iostream>
#include <cstdlib>
using namespace std;

int rollDice();

int main()
{
  srand(time(NULL));
  for (;;)
  {
    int sum = rollDice();
    cout << "Player rolled " << sum << "  ";
    switch (sum)
    {
      case 7: case 11:
        cout << "Player Wins!\n";
        exit(0);
      case 2: case 3: case 12:
        cout << "House Wins!\n";
        exit(0);
      default:
        cout << "No Winner : Roll again\n";
    }
  }
}

int rollDice()
{
  return rand() % 6 + rand() % 6 + 2;
}
