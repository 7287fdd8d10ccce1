from labs.authoring import Step, snippet

step = Step(__name__, "A wallet of chips")


@step.cases(points=10)
def wallet(rng):
    """A Wallet keeps its own balance, and refuses a bet that it cannot cover."""
    yield snippet("wallet = Wallet(20)\nwallet.bet(5)\nwallet.win(10)\nstr(wallet)")
    yield snippet("one, other = Wallet(3), Wallet(8)\none.win(1)\none.balance, other.balance")
    for _ in range(30):
        start, bet = rng.randint(0, 6), rng.randint(0, 6)
        yield snippet(f"wallet = Wallet({start})\nwallet.bet({bet})\nwallet.balance")
