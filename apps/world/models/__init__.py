from apps.world.models.clades import Clade, Commons, Credit, Loan, Member, Stain
from apps.world.models.house import Egg, House, Skip
from apps.world.models.knowledge import Deposit, LetheEntry, LibraryEntry, Offering
from apps.world.models.leaderboards import Placing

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
    "Skip",
    "Stain",
]
