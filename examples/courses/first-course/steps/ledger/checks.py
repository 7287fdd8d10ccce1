from labs.authoring import Step, run

step = Step(__name__, "The cashier's ledger")
TABLES = ["baccarat", "blackjack", "roulette"]


@step.cases(points=10)
def ledger(rng):
    """The program writes the losses to losses.txt, and counts them."""
    yield run(files={"ledger.txt": "roulette,-20\nblackjack,35\nroulette,0\n"})
    yield run(files={"ledger.txt": "blackjack,-1\n", "losses.txt": "$9 at baccarat\n"})
    for size in range(25):
        lines = [f"{rng.choice(TABLES)},{rng.randint(-50, 50)}\n" for _ in range(size)]
        yield run(files={"ledger.txt": "".join(lines)})
