from allauth.account.auth_backends import AuthenticationBackend

from apps.accounts.models import User


class UsernameBackend(AuthenticationBackend):  # type: ignore[misc]
    """allauth's own asks the database to ignore case, and fails if two accounts then match."""

    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        user: User | None = self._check_password(User.objects.named(username), password)
        return user
