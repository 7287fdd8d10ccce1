#include <iostream>
#include <stdlib.h>
#include <time.h>
using namespace std;
int rollDice(){
int s=rand()%6+1;
s+=rand()%6+1;
cout<<"Player rolled "<<s<<"\n";
return s;}
void partTwo(int sp){
srand(time(0)+sp);
cout<<"now try to get "<<sp<<" again\n";
int r=0;
while(r!=sp&&r!=7&&r!=2&&r!=3&&r!=12) r=rollDice();
if(r==sp)cout<<"Player Wins!\n";else cout<<"House Wins!\n";}
void partOne(){
srand(time(0));
int r=rollDice();
if(r==7||r==11)cout<<"Player Wins!\n";
else if(r==2||r==3||r==12)cout<<"House Wins!\n";
else partTwo(r);}
int main(){partOne();}
