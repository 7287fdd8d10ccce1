class Wallet:
    def __init__(self, balance):
        self.balance = balance

    def win(self, chips):
        self.balance += chips

    def bet(self, chips):
        if not 1 <= chips <= self.balance:
            raise ValueError("the wallet cannot cover that bet")
        self.balance -= chips

    def __str__(self):
        return f"Wallet with {self.balance} chips"
