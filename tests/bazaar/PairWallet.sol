// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

/// An ERC-1271 wallet that two keys must both sign for.
contract PairWallet {
    address private immutable first;
    address private immutable second;

    constructor(address one, address other) {
        (first, second) = (one, other);
    }

    function isValidSignature(bytes32 digest, bytes calldata both) external view returns (bytes4) {
        bool valid = ECDSA.recover(digest, both[:65]) == first && ECDSA.recover(digest, both[65:]) == second;
        return valid ? this.isValidSignature.selector : bytes4(0);
    }
}
