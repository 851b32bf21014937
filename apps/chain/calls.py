"""A call to be sent, by a browser's wallet or by ours. Pages make these, so no web3."""

from typing import Any, NamedTuple, Self

from eth_abi.abi import encode
from eth_abi.grammar import parse
from eth_utils.abi import function_signature_to_4byte_selector
from eth_utils.address import is_checksum_address, is_hex_address, to_checksum_address

from apps.common.errors import Refusal


class Call(NamedTuple):
    to: str
    data: str = "0x"
    value_wei: int = 0
    purpose: str = ""  # a few words for whoever signs it

    @classmethod
    def of(cls, to: str, signature: str, *arguments: Any, purpose: str, value_wei: int = 0) -> Self:
        """`signature` is as Solidity hashes it, such as `burn(uint256)`."""
        types = signature[signature.index("(") :]
        data = function_signature_to_4byte_selector(signature)
        if arguments:
            data += encode([each.to_type_str() for each in parse(types).components], arguments)
        return cls(to, f"0x{data.hex()}", value_wei, purpose)

    def for_wallet(self, sender: str) -> dict[str, str]:
        """The parameter of `eth_sendTransaction`."""
        return {"from": sender, "to": self.to, "data": self.data, "value": hex(self.value_wei)}


def read_address(text: str) -> str:
    """In the letter case that every row uses."""
    text = text.strip()
    if not (text.startswith("0x") and is_hex_address(text)):
        raise Refusal("An address is 0x and 40 hexadecimal digits.")
    if text[2:] not in (text[2:].lower(), text[2:].upper()) and not is_checksum_address(text):
        raise Refusal("That address has a typing mistake: its checksum does not match.")
    return to_checksum_address(text)
