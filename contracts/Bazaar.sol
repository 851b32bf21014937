// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

import {AuctionHouse} from "./bazaar/AuctionHouse.sol";
import {Marketplace} from "./bazaar/Marketplace.sol";
import {Till} from "./bazaar/Till.sol";

/// @title Offers, prices and auctions for one Series, in ether
/// @notice Its calls, events and rules are those of SuperRare's Bazaar, so one client serves both.
/// Nobody owns it: no term can be changed, and nobody can take what it holds for others.
contract Bazaar is Marketplace, AuctionHouse {
    uint256 private constant LONGEST_COMMENT = 1000;

    /// @dev Bytes, as nothing makes a caller's string UTF-8, and readers choke on one that is not.
    event Comment(
        address indexed _originContract, uint256 indexed _tokenId, address indexed _author, bytes _text
    );

    error CommentEmptyOrTooLong();

    constructor(address series, address beneficiary) Till(series, beneficiary) {}

    /// @notice Says something of any token, even one whose metadata cannot be revised.
    function comment(address origin, uint256 tokenId, string calldata text) external {
        uint256 length = bytes(text).length;
        require(length > 0 && length <= LONGEST_COMMENT, CommentEmptyOrTooLong());
        emit Comment(origin, tokenId, msg.sender, bytes(text));
    }
}
