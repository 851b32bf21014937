from apps.world.models.clades import Clade, Commons, Credit, Loan, Member, Stain
from apps.world.models.knowledge import Deposit, LetheEntry, LibraryEntry, Offering
from apps.world.models.leaderboards import Placing
from apps.world.models.presence import Presence
from apps.world.models.prologue import Egg, House
from apps.world.models.skipping import Skip

__all__ = [
    "Clade",
    "Commons",
    "Credit",
    "Deposit",
    "Egg",
    "House",
    "LetheEntry",
    "LibraryEntry",
    "Loan",
    "Member",
    "Offering",
    "Placing",
    "Presence",
    "Skip",
    "Stain",
]
