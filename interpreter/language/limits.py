"""The bounds that make a stranger's file safe to open. All are well above what real games need."""

FILE_BYTES = 300_000  # for a game file, and again for its card sheets together
SHEETS = 50
WORKBOOK_BYTES = 50_000_000  # with its pictures
UNPACKED_BYTES = 10_000_000  # of a workbook, without them
ACCENTS = 30  # on one letter; putting them in order takes quadratic time
YAML_DEPTH = 20
YAML_VALUES = 50_000  # counted with every alias written out
RULE_WORDS = 15_000  # words and signs: in the game file, and again in the effects of all cards
LINE_LENGTH = 1_000  # of a line of rules
PARAMS = 200
VARIANTS = 30
DECKS = 50
TRIGGERS = 200
PICKING_WORDS = 1_000  # in the formulas that pick cards, since each is worked out for every card
SCENARIOS = 300
STRATEGIES = 12  # a report plays every pair of them

CARDS = 1_000
ATTRIBUTES = 50
CARD_PARTS = 50  # counters and zones on cards, and values that zones show
NAME_LENGTH = 100  # of a card
ATTRIBUTE_LENGTH = 2_000
SEATS = 20
SLOTS = 200
PILES = 2_000  # zones, counted once for each owner and slot
STATE_SIZE = 100_000  # integers
SCRATCH_SIZE = 5_000_000

BLOCK_DEPTH = 12
EXPRESSION_DEPTH = 60
CALL_DEPTH = 30
CHAIN = 20  # effects and moments that run inside one another
ROUTINES = 5_000  # counted once for each mix of argument types

NUMBER = 1_000_000_000
LIST_ITEMS = 5_000
KEPT_LIST_ITEMS = 128  # a list that a phase remembers; a larger deck raises this to its size
ARGUMENTS = 8  # of one option
TARGETS = 3  # of those, the ones that may be a card or a player
LISTED_MOVES = 5_000
LISTED_NUMBERS = 100  # a longer range, as a last argument, is counted
MOVES = 2**60  # subsets are counted, not listed
LOOP_STEPS = 200_000  # between two moves, before a `while` loop counts as endless
STEPS = 1_000_000  # between two moves, of any kind
TRACED_MOVES = 50_000  # of a game that is resampled or searched
TRACED_DRAWS = 100_000
SEARCH_HORIZON = 200  # moves that a playout looks ahead
DEFAULT_GAME_MOVES = 10_000
GAME_MOVES = 1_000_000

RECORD_BYTES = 10_000_000
RECORD_MOVES = 20_000
RECORD_EVENTS = 100_000
RECORD_STEPS = 5_000_000
STEPS_A_MOVE = 1_000
GAME_STEPS = 5_000_000  # beyond those that its moves allow

SOLVED_ENDS = 5_000_000  # ways in which a game that is solved can go
SOLVED_SEQUENCES = 4_000_000  # moves, counted once for each information state
SOLVED_STEPS = 50_000  # moves and draws in one game
SOLVED_PATH_STEPS = 8_000_000  # moves and draws on the ways to the information states
POLICY_BYTES = 200_000_000
