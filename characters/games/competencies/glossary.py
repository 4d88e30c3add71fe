GLOSSARY = {
    "AC": "Armor Class: how hard someone is to hit. An attack is rolled against it.",
    "Background": "A past trade or upbringing, which makes you proficient with its weapons.",
    "Column": "One of five grades with a weapon, Unschooled to Mastered, which sets its attack bonus.",
    "Combat points": "Points from your class’s group, which buy only weapons and maneuvers.",
    "General points": "Points that everyone gains, for weapons, maneuvers or skills outside this sheet.",
    "Group": "The family that a class belongs to, which sets how many combat points it gains.",
    "Maneuver": "A move in a fight other than a plain attack, whose Test improves with points.",
    "Proficient": "A weapon that your class or a background teaches starts on the class’s column.",
    "Test": "The roll that decides whether a maneuver works, against a target that your GM sets.",
    "Total Parry": "You do nothing else this round, and add your attack bonus plus 1 to your AC.",
    "Unschooled": "The lowest column, for any weapon or maneuver that you have not learnt.",
}
