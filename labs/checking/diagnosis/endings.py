"""Mistakes that stop a program in any language."""

from labs.checking.mistakes import Mistake

ENDLESS_LOOP = Mistake(
    "endless-loop",
    "The program never finishes",
    "Your program did not end, so the checker stopped it.",
    advice="A loop ends only when its test is false. Something inside the loop must change what "
    "it tests.",
    symptom=True,
)
OUT_OF_MEMORY = Mistake(
    "out-of-memory",
    "The program uses more and more memory",
    "Something in your program keeps growing, so the checker stopped it.",
    advice="Look for a loop that adds to a list or a string, and never ends.",
)
ENDLESS_RECURSION = Mistake(
    "endless-recursion",
    "A function calls itself for ever",
    "A function keeps calling itself here, and never returns. For these values, it never comes to "
    "a case that returns without calling itself.",
)
KEEPS_ASKING = Mistake(
    "keeps-asking",
    "The program keeps asking for input",
    "The checker typed all of its answers, and your program still asked for more.",
    advice="Ask only what the handout asks, and accept the answers that it names.",
    symptom=True,
)
KILLED = Mistake(
    "killed",
    "The program was cut off",
    "Your program ended abruptly, with no error message: {why}. "
    "Run it yourself to see how far it gets.",
    points_at="nothing",
)
TOO_SLOW = Mistake(
    "too-slow",
    "The program is too slow to check",
    "The checker runs your program hundreds of times, and gave up after {seconds:.0f} seconds. "
    "Take out any long calculation that the handout does not ask for.",
    points_at="nothing",
)
REFUSED = Mistake(
    "refused",
    "The checker does not allow this",
    "This line may work when you run the program yourself, but it breaks one of the checker's "
    "rules: {rule}. The step does not need it, so take it out.",
)
ONLY_OWN_FOLDER = (
    "a program may use only the files in its own folder, and may not use the "
    "network or start other programs"
)
FEW_THREADS = "a program may start only a few threads"
MISSING_FUNCTION = Mistake(
    "missing-function",
    "A function is missing",
    "This step needs a function called {signature}, and your program has none. {advice}",
    brief="There must be a function called {signature}.",
    points_at="nothing",
)
WRONG_PARAMETERS = Mistake(
    "wrong-parameters",
    "A function has the wrong parameters",
    "The checker calls your function just as the handout gives it, so its first line must "
    "match: {signature}",
    points_at="definition",
)
