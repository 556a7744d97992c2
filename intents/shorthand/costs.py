"""What each liberty costs a reading. Faults compare readings of any intent; preferences only order one intent's."""

# Faults.
UNREAD = 100
UNREAD_NEXT_WORD = 5
UNREAD_NAME_WORD = 45
UNKNOWN_NAME = 60
UNKNOWN_PARTY = 65
KNOWN_WORD_IN_UNKNOWN_NAME = 60
KNOWN_WORD_IN_UNKNOWN_PARTY = 20
LINE_WITHOUT_FIGURE = 60
UNSUITED_NAME = 40
MISSING = 30
DOUBTFUL_NAME = 25
TYPO_IN_PARTY = 20
CUE_AS_NAME = 20
CUT_NAME = 20
SECOND_AMOUNT = 15
IMPLIED_VERB = 10
WEAK_MARK = 8

# Preferences. A name also adds its tier.
BARE = 4
CUED = 3

# Below this, no reading that leaves a word unread or unknown could do better.
CLEAN = UNKNOWN_NAME
# A reading this far behind the best is dropped. Those within it stand in when a builder rules the best one out.
MARGIN = 70
BEAM = 48
