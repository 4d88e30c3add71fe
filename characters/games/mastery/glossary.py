"""Mastery's words, each with a plain explanation, and the spellings by which a line refers to them."""

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.lines.lines import attribute_line, condition_line
from rules.mastery.play.catalog import CONDITIONS

_WORDS = {
    "Adjustment": "Points added to, or taken from, what one level grants: a GM’s award, say.",
    "Agathion": "The spirit companion of a Cursed, which acts in a fight with its own 2 AP.",
    "Aiming trial": "One Perception die that a ranged attack must pass first: 2, 3 or 5 by range. A 1 "
    "misses, and the highest face hits.",
    "Alignment": "Whether someone is Lawful, Neutral or Chaotic. It sets which powers a Cleric can pick.",
    "AP": "Action points. You have 2 a round, for moving, attacking, casting and defending together.",
    "Asura": "Holy beings of Sacred magic. They are immune to Sacred damage and weak against Profane.",
    "Attribute": "One of eight measures of body and mind, whose die joins nearly every roll.",
    "Bleeding": "Damage that comes once, at the end of the victim’s turn. No resistance lowers it.",
    "Cantrip": "One of a Magus’s seven small spells, which cost no magan.",
    "Cap": "The highest rank that a class can reach with weapons, in types and styles alike.",
    "Casting die": "The die of the attribute that your class casts spells with.",
    "Charge": "A maneuver: run at least 15 feet in a straight line, and attack with larger dice.",
    "Combat style": "A way of fighting, such as with a shield, that is trained apart from the weapon itself.",
    "Concentration": "What keeps a lasting spell going. One is free, and two more cost 1 AP a round each.",
    "Connected form": "The one form of magic that can charm, control, summon or banish a creature.",
    "Counterattack": "An attack for 1 AP, straight after you block a foe’s attack.",
    "Creature rank": "How mighty a creature is, from 1 to 7: Minion, Adept, Leader, Champion, Master, Epic "
    "and Legendary.",
    "Daeva": "Fiends and the undead. They are immune to Profane damage and weak against Sacred.",
    "Damage type": "A weapon does Cutting, Crushing, Cleaving, Piercing or Puncturing damage. Armor resists "
    "each by a different amount.",
    "DC": "The total that a trial must reach. To resist you, it is your rank’s number plus your attribute’s "
    "tier.",
    "Defense": "A roll for 1 AP that is taken off an attack’s damage. If it meets the attack, you block it.",
    "Discipline": "A field within a skill. In one that you lack, the skill’s die is only a d2.",
    "Division": "How dangerous a creature is, from 1 to 13. The GM knows it.",
    "Dominance": "Every die of the roll is one size larger, so a d6 becomes a d8.",
    "Dominion": "A Cleric’s holy zone, which carries the powers that the Cleric has picked.",
    "Durability": "How much damage armor, a shield or a wall can take before it breaks.",
    "Elemental": "Fire, Sea, Sky and Stone: the four forms that every caster can learn.",
    "Entropic": "Primal, Sacred, Profane and Void: a caster can learn only those that the class allows.",
    "Explode": "In an attack, a defense or spell damage, a die that shows its highest face is rolled again, "
    "and both count. Trials roll each die only once.",
    "Fae": "Beings of Primal magic, with elves, gnomes and orcs. They are immune to Primal damage and weak "
    "against Void.",
    "Familiar": "A Magus’s magical companion, which shares the Magus’s health.",
    "Flanking": "Attacking a foe that has your ally on its far side, which adds 2 to the attack.",
    "Focus": "The object that a caster holds to cast. A spell costs more magan without one.",
    "Form": "A kind of magic, which must have at least one point before its spells can be cast.",
    "Formation": "A way of fighting beside allies, learned with Tactics. Each round you use one formation or "
    "one guard.",
    "Free style": "In the fighting classes, from level 2, a point in a weapon type also pays for one in a "
    "combat style at that level.",
    "GM": "The game master, who runs the game and has the last word on the rules.",
    "Granted": "A skill that the class gains a point in at every level up to 21, at no cost.",
    "Grip": "How a weapon is held or launched, which sets its dice and its usual attribute.",
    "Guard": "A stance for close combat, chosen each round. More come with rank in a melee weapon type.",
    "Hallmark": "A class’s signature power. Its tier and die grow at level 4 and every fourth level to 24.",
    "Health": "How much damage you can take: a die for each Endurance tier, and more with levels.",
    "Held": "A held condition does not wear off while its source lasts. Once a turn, its victim may spend "
    "1 AP on a trial to shake off a tier.",
    "Imbue": "The power of an Avenger, Bahador or Paladin to add magic damage to a weapon, for 1 magan a "
    "round.",
    "Impotence": "Every die of the roll is one size smaller, so a d6 becomes a d4.",
    "Inferiority": "No die of the roll explodes: a die that shows its highest face is not rolled again.",
    "Injury": "A lasting hurt from reaching 0 health. Each takes 1 off every roll until it is treated.",
    "Load": "The weight of what you carry. Above your Strength score it costs speed and defense.",
    "Lore benefit": "Larger dice against one kind of creature: a Slayer has them to attack, a Warder to "
    "defend and a Defier to resist.",
    "Magan": "The store of power that a caster spends on spells.",
    "Maneuver": "A special move with a weapon, which comes with rank in its type or style.",
    "Mastery": "Anything that you train with points: a weapon type, a combat style, a form or a skill.",
    "Material component": "Something that is used up in casting a spell, to lower the magan that you pay.",
    "Melee": "Fighting hand to hand, within a weapon’s reach.",
    "Mental roll": "A roll of Intelligence, Wisdom, Charisma or Perception, or for spell damage.",
    "Miscast": "A trial to cast a spell that is new, altered or hindered. Its DC is a new spell’s cost in "
    "magan, or an altered one’s change in cost, and at least 2.",
    "Morphon": "Beings of Void magic. They are immune to Void damage and weak against Primal.",
    "Mundane": "Not magical: Cutting, Crushing, Cleaving, Piercing or Puncturing damage.",
    "Opportunist": "Stealth’s sneak attack, which adds two Stealth dice when you are flanking or Concealed, "
    "or two allies threaten the foe.",
    "Phase": "A round has a Fast, a Moderate and a Slow phase. Your weapon or spell sets when you act.",
    "Physical roll": "A roll of Strength, Agility, Physique or Endurance, or any weapon attack or defense.",
    "Pick": "A choice from a list of disciplines or abilities, earned by a rank or a level.",
    "Pool": "Either a store of points (weapon, spell or skill), or one step of the die chart in a roll.",
    "Primordial": "Elementals, giants and dwarves. Each is immune to its own element and weak against the "
    "opposite one.",
    "Printing": "The rules version that a table plays. The later one has other difficulties, and its d2 "
    "never explodes.",
    "Progression": "How many points of a pool a class starts with and gains at each level.",
    "Puca": "A Druid’s animal companion, which can change its shape.",
    "Rank": "One of seven steps, numbered 1 to 7, each with a larger die: Unskilled, Untrained, Basic, "
    "Skilled, Expert, Master and Grand Master.",
    "Reaction": "Something that you do outside your turn, in answer to someone else. It uses your AP.",
    "Reprisal": "An attack for 1 AP on a foe that moves out of your melee reach.",
    "Resistance": "What armor or magic takes off one type of damage, or adds to a defense against it.",
    "Round": "Ten seconds of a fight, in which everyone has a turn and 2 AP.",
    "Score": "An attribute’s measure from 1 to 30. It is bought with points, and higher scores cost more.",
    "Size": "From the smallest: Small, Average (a person), Large, Massive, Enormous and Immense.",
    "Speed": "How many squares you move for 1 AP.",
    "Square": "Five feet by five on the battle map.",
    "Startle": "The trial of Agility and Perception for being caught unawares. Failing leaves you Startled: "
    "Impaired, by a tier less each round.",
    "Superiority": "Dice explode (are rolled again and added) on their two highest faces, not only the "
    "highest.",
    "Tier": "A step. An attribute has seven, each with a larger die, and rises one every five points of "
    "score. Most conditions have three, each stronger.",
    "Trauma": "A lasting wound, such as a broken bone, from being hurt while you fight on at 0 health.",
    "Trial": "A roll of two dice that must reach a DC. All ones always fails.",
    "Turn": "The power of a Cleric, Paladin or Avenger to drive off Asura and Daeva, once a fight.",
    "Weapon type": "A family of weapons, such as swords, that is trained as one.",
    # The forms
    "Fire": "The magic of flame and light. Its damage goes past armor, straight to health.",
    "Sea": "The magic of water and ice. Its damage ignores armor’s resistance, but wears the armor first.",
    "Sky": "The magic of wind and lightning. Its damage goes past armor, straight to health.",
    "Stone": "The magic of earth and metal. Its damage ignores armor’s resistance, but wears the armor "
    "first.",
    "Primal": "The magic of living things. Its damage ignores armor’s resistance, but wears the armor first.",
    "Sacred": "The magic of holy life. Its damage goes past armor, straight to health.",
    "Profane": "The magic of death. Its damage ignores armor’s resistance, but wears the armor first.",
    "Void": "The magic of the mind and illusion. Its damage goes past armor, straight to health.",
    # The conditions with tiers
    "Charmed": "Won over. You treat the charmer as a friend, then betray others for it, then obey it fully.",
    "Clarity": "Clear-headed. You add 1 to mastery trials, and at tiers 2 and 3 your DCs rise by 1 and 2.",
    "Concealed": "Hard to see. Aiming at you is 2 harder, and from tier 2 nobody can target you.",
    "Controlled": "Made a puppet. Someone else spends 1 of your AP, and from tier 2 both.",
    "Cover": "Behind something. Aiming at you is 2 harder, then 4, and at tier 3 impossible.",
    "Demoralized": "Afraid. You attack with no exploding dice and keep away; at tier 3 you run.",
    "Disoriented": "Confused. You can only defend, then only attack the nearest, then only wander.",
    "Exhausted": "Tired. All your dice are smaller; at tier 3 you also have only 1 AP and half your speed.",
    "Fortified": "Toughened. You resist 1 more mundane and Primal damage a tier, and from tier 2 heal 1 a "
    "turn.",
    "Hastened": "Quickened. You add 1 a tier to physical rolls; at tier 2 you act sooner, and at 3 have "
    "1 more AP.",
    "Impaired": "Dazed. You act late and take 1, then 2, off all rolls; at tier 3 you cannot act.",
    "Infected": "Diseased. Rests do you less good, and at tier 3 only magic heals you.",
    "Inspired": "Emboldened. Your mental rolls use larger dice, and from tier 2 your trials have a bonus.",
    "Invigorated": "Full of energy. Your physical rolls use larger dice, with a bonus from tier 2.",
    "Restricted": "Grabbed or pinned. You cannot move and take 1, then 2, off physical rolls; at tier 3 you "
    "are Helpless.",
    "Tainted": "Poisoned. You take 1 a tier off all rolls, and from tier 2 are slowed and lose health.",
    "Unbound": "Light on your feet. You have 2 more speed, and from tier 2 can fly.",
    "Warded": "Shielded from magic. Your attribute trials use larger dice, and you resist 1 magic damage a "
    "tier.",
}
_WORDS |= {name: attribute_line(name) for name in ATTRIBUTES}
_WORDS |= {name: condition_line(name) for name, each in CONDITIONS.items() if len(each.tiers) == 1}
GLOSSARY = dict(sorted(_WORDS.items(), key=lambda item: item[0].casefold()))

# A word that is also everyday English is a game word only in these spellings. Others match as they are.
_SPELLED = {
    "Aiming trial": ["aiming trial", "aiming trials", "Aiming trials"],
    "Alignment": ["chaotic", "Neutral"],
    "Attribute": ["attribute", "attributes"],
    "Cantrip": ["cantrips"],
    "Cap": [],
    "Casting die": ["casting die", "casting tier"],
    "Combat style": ["combat style"],
    "Concentration": ["concentrate", "concentrating", "concentration"],
    "Connected form": ["connected form"],
    "Counterattack": ["counterattack", "counterattacks"],
    "Creature rank": ["Minion", "Adept", "Leader", "Champion", "Legendary"],
    "Damage type": ["Cutting", "Crushing", "Cleaving", "Piercing", "Puncturing"],
    "DC": ["DC", "DCs"],
    "Defense": ["defense", "defenses", "block", "blocks"],
    "Discipline": ["discipline", "disciplines"],
    "Division": ["Division", "Divisions"],
    "Dominion": ["Dominion", "zone"],
    "Durability": ["durability"],
    "Explode": ["explode", "explodes", "exploded", "exploding"],
    "Familiar": ["familiar"],
    "Flanking": ["flank", "flanked", "flanking", "Flanking"],
    "Focus": ["focus"],
    "Form": ["form"],
    "Formation": ["formation"],
    "Guard": ["guard"],
    "Hallmark": ["hallmark"],
    "Held": ["held"],
    "Injury": ["Injury", "Injuries"],
    "Load": ["load"],
    "Lore benefit": ["Slayer", "Warder", "Defier"],
    "Magan": ["magan"],
    "Maneuver": ["maneuver", "maneuvers"],
    "Mastery": ["mastery", "masteries"],
    "Material component": ["material component"],
    "Melee": ["melee", "Melee"],
    "Mental roll": ["mental rolls"],
    "Miscast": ["miscast trial"],
    "Mundane": ["mundane"],
    "Phase": ["phase", "Fast phase", "Moderate phase", "Slow phase", "Fast"],
    "Physical roll": ["physical rolls"],
    "Pick": [],
    "Primordial": ["Primordial", "Primordials"],
    "Printing": ["later rules version"],
    "Rank": ["rank", "ranks", "Ranks", "Basic", "Skilled", "Expert", "Master", "Grand Master"],
    "Reaction": ["reaction", "reactions"],
    "Reprisal": ["reprisal", "reprisals"],
    "Resistance": ["resistance", "resistances"],
    "Score": ["score"],
    "Size": ["Average", "Large", "size larger than you"],
    "Speed": ["speed"],
    "Square": ["square", "squares"],
    "Startle": ["Startle", "Startled"],
    "Tier": ["tier", "tiers"],
    "Trauma": ["Trauma", "Internal Injury"],
    "Trial": ["trial", "trials"],
    "Turn": ["use Turn", "Turn works"],
    "Weapon type": ["weapon type"],
}
SPELLINGS = {spelling: term for term in GLOSSARY for spelling in _SPELLED.get(term, [term])}
