"""What can be wrong in one case. `{count}` is a sentence on how many of the cases went wrong."""

from labs.checking.mistakes import Mistake

WRONG_OUTPUT = Mistake(
    "wrong-output",
    "A wrong answer is printed",
    "It printed {got} where {wanted} is expected. {count}",
    advice="Follow this case through your code by hand.",
    symptom=True,
)
WRONG_DECIMALS = Mistake(
    "wrong-decimals",
    "A number has the wrong number of decimals",
    "It printed {got} where {wanted} is expected. The value is right, but it must be shown "
    "with as many decimals as the handout asks. {count}",
    points_at="words",
)
WRONG_CAPITALS = Mistake(
    "wrong-capitals",
    "An answer has the wrong capitals",
    "It printed {got} where {wanted} is expected. In an answer, capital letters count. {count}",
    symptom=True,
)
WRONG_SPACING = Mistake(
    "wrong-spacing",
    "An answer has the wrong spacing",
    "The marked lines differ only in their spaces, and in an answer those count. {count}",
    symptom=True,
)
BLANK_LINES = Mistake(
    "wrong-blank-lines",
    "An answer has the wrong blank lines",
    "Blank lines between the rows of an answer count. Above the marked line there must be "
    "{wanted}, and yours has {got}. {count}",
    points_at="words",
)
MISSING_OUTPUT = Mistake(
    "missing-output",
    "Something is not printed",
    "The line {wanted} must be printed here, and your program does not print it. {count}",
    symptom=True,
    points_at="next",
)
EXTRA_OUTPUT = Mistake(
    "extra-output",
    "A line is printed that should not be",
    "It printed {got}, which does not belong here in this case. {count}",
    symptom=True,
    points_at="tests",
)
SECOND_ANSWER = Mistake(
    "second-answer",
    "The program gives two different answers",
    "It printed {got} as well as the right answer. There must be only one. {count}",
    symptom=True,
    points_at="tests",
)
OTHER_WORDS = Mistake(
    "other-words",
    "The words are not the handout's",
    "The handout's line is {wanted}. Use its words. Their capitals, spacing and punctuation are "
    "free, and this costs only a point.",
    brief="Print {wanted} in the handout's words.",
    points_at="words",
)
LINE_LEFT_OUT = Mistake(
    "line-left-out",
    "One of the handout's lines is left out",
    "The handout has the line {wanted}, and no line of yours has those words. This costs only a "
    "point.",
    brief="Print {wanted}, as the handout does.",
    points_at="nothing",
)
OTHER_ORDER = Mistake(
    "other-order",
    "The lines are in another order",
    "The answers are right. Print them in the handout's order. This costs only a point.",
    brief="Print the lines in the handout's order.",
    points_at="words",
)
NOT_TO_THE_LETTER = Mistake(
    "not-to-the-letter",
    "The output does not match to the letter",
    "The answers are right, but in this exercise every character counts, prompts and spaces too. "
    "The first difference is marked. This costs only a point.",
    brief="Match the expected output to the letter.",
    points_at="words",
)
WRONG_FILE = Mistake(
    "wrong-file",
    "A file does not hold what it should",
    "When the program ended, {file} {what}. {count}",
    symptom=True,
    points_at="files",
)
WRONG_STATUS = Mistake(
    "wrong-exit-status",
    "The program ends with the wrong exit status",
    "Its output is right, but it ended with status {got}, which tells the shell that {said}. In "
    "this case the status must be {wanted}. {count}",
    points_at="nothing",
)
RETURNS_NOT_PRINTS = Mistake(
    "returns-instead-of-printing",
    "A function returns its answer, and prints nothing",
    "{name}() must print its answer. `return` hands a value to the rest of the program, and shows "
    "nothing on the screen.",
    points_at="returns",
)
WRONG_VALUE = Mistake(
    "wrong-value",
    "The last line has the wrong value",
    "The checker ran these lines with your program. {count}",
    advice="Follow this case through your code by hand.",
    symptom=True,
)
WRONG_EXCEPTION = Mistake(
    "wrong-exception",
    "An exception is missing, or of the wrong kind",
    "This case must be refused with `raise`, and the exception must be {wanted}. {count}",
    symptom=True,
)
LEFT_OVER = Mistake(
    "remembers-between-calls",
    "The same call gives different answers",
    "This case is right when it is tried alone, and wrong after other cases. So something is kept "
    "from one to the next.",
    advice="Look for a list or a total that is made only once: outside the functions and methods, "
    "or as a parameter's default.",
    points_at="memory",
)
REFUSES = Mistake(
    "refuses-a-good-case",
    "An exception is raised for a good case",
    "Your code raised {got} here, but this case must not be refused. {count}",
    symptom=True,
    points_at="tests",
)
ARGUMENT_NOT_CHANGED = Mistake(
    "wrong-argument-afterwards",
    "A function does not leave its argument as it should",
    "{name}() must change the caller's own {kind}, and leave it as shown. {count}",
    symptom=True,
)
