#include <stdio.h>
#include <stdlib.h>

int rand();

int main()
{
  int left = 5;
  do
  {
    int a = 1 + (int)(6.0 * rand() / (RAND_MAX + 1.0));
    int b = 1 + (int)(6.0 * rand() / (RAND_MAX + 1.0));
    printf("Player rolled %d + %d = %d\n", a, b, a + b);
  } while (--left > 0);
  system("pause");
}
