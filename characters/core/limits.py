"""The stated limits. Forms and files share them."""

MEGABYTE = 1024 * 1024

# Files
FILE_MEGABYTES = 5
FILES_AT_ONCE = 100
NESTING = 64
ARCHIVE_MEGABYTES = 50
UNPACKED_MEGABYTES = 100
ZIP_ENTRIES = 10_000  # Of any kind.
PART_MEGABYTES = 40  # Of one zip that we write, unpacked. A larger download comes in parts.
PREPARED_AT_ONCE = 10_000  # Creatures, encounters, their groups and saved homebrew in one upload.
WORKBOOK_MEGABYTES = 20  # Unpacked.
WORKSHEETS = 50
ROWS = 1000
COLUMNS = 500
CELLS = 2_000_000  # With the empty ones.
PARTY_SECONDS = 30
PORTRAIT_MEGABYTES = 30
PORTRAIT_MEGAPIXELS = 20  # A JPEG may have four times as many.
PORTRAIT_MEGAPIXELS_IN_A_FILE = 1  # One zip can hold a thousand portraits.

# One user
CHARACTERS = 1000
CAMPAIGNS = 100

# One character or campaign
MEMBERS = 100
SEATS = 500
IN_PLAY = 50  # Characters that are not retired, and as many creatures on the Table.
FOES = 200  # In a zip. Release 0.3 could have this many on the Table.
ON_A_SHELF = 300  # Of creatures, and of encounters, in one campaign or one library.
WAITING_ATTACKS = 50
FIGHT_LOG = 300  # The latest entries, which are all that is kept.
GROUPS = 20  # In one encounter.
ENCOUNTER_NOTES_LENGTH = 10_000
COPIES = 20  # At once.
NAME_LENGTH = 200
CONCEPT_LENGTH = 120
NOTES_LENGTH = 100_000
JOURNAL_ENTRIES = 1000
JOURNAL_LENGTH = 20_000  # Of one entry.
REASON_LENGTH = 500
ADJUSTMENTS = 500
ADJUSTMENT_POINTS = 1000
POINTS_AT_ONE_LEVEL = 200
ARMOR = 40
KIT_ENTRIES = 1000
GEAR = 200
ITEM_COUNT = 9999
ITEM_LOAD = 99
ITEM_VALUE = 100_000_000  # In farthings.
ITEM_BONUS = 999
BONUSES_ON_AN_ITEM = 20
BONUSES = 200  # On all that one character or stash owns, and as many on a character's own abilities.
SCROLL_NUMBER = 999  # Its magan, and its DC.
SCROLL_POOLS = 3
ATTRIBUTE_POINTS = 1000  # In one attribute at one level, or on one roll.
PICKS_IN_A_LIST = 100
OWN_ABILITIES = 100
SPELLS = 200
SPELL_EFFECTS = 20
PLAY_ENTRIES = 50  # Of counters, saved rolls and pins.
PLAY_NAME_LENGTH = 60
COMPANIONS = 6
COMPANION_ID_LENGTH = 8
PLAY_COUNT = 10_000_000
STORED_COUNT = 100 * PLAY_COUNT  # Release 0.3 could store more than a form allows.
STANDING_BONUSES = 8
XP_STEP = 10_000
HEALTH_PER_3_LEVELS = 30
MEMBER_NAME_LENGTH = 60
HANDOVERS = 2000  # The latest lines of a party's log, which are all that is kept.
HANDOVER_LENGTH = 4000
COMMENT_LENGTH = 2000
HOMEBREW_ENTRIES = 100
HOMEBREW_NAME_LENGTH = 60
POINTS_A_LEVEL = 30  # In a homebrew progression.
SKILLS = 500
SCORE = 99
STORED_SCORE = 999  # Release 0.3 could store this, so a file may have it.
ML = 9999
MULTIPLE = 99  # In a file. The forms stop at the cap's multiple.
WEAPONS = 200
BACKGROUNDS = 20
POINTS_IN_ONE_WEAPON = 999  # At one level.
ABILITY_BONUS = 20
