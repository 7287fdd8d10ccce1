{\rtf1\ansi
{\fonttbl\f0 Helvetica;}
\f0 import random\
print("Player rolled", random.randint(1, 6))\
}
