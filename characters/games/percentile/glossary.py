GLOSSARY = {
    "Aura-governed": "A skill whose Skill Base draws on Aura, which matters to a table that plays with Fate.",
    "Cap": "The highest ML that a skill can have: seven times its Skill Base.",
    "EML": "The Effective Mastery Level: an ML with all its modifiers, which a d100 must not exceed.",
    "Flag": "A mark on a skill that was used in play, which earns it a roll for improvement.",
    "Improvement": "A flagged skill gains 1 ML if d100 plus its Skill Base beats its ML.",
    "Index": "A tenth of an ML, rounded down, used for helping others and for the value of work.",
    "ML": "Mastery Level: the chance in a hundred to pass a plain test.",
    "Multiple": "The number that a Skill Base is multiplied by to give a new skill its opening ML.",
    "Secondary skill": "A second skill that bears on a test, and raises or lowers it by its Index.",
    "Skill Base": "The mean of a skill’s attributes, which sets where it opens and where it stops.",
    "Success Value": "How good a piece of work is, from the Index and how well the test went.",
    "Victory Star": "One step by which the winner of an opposed test did better.",
}
