// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// @title The other side of the practice pool
/// @notice No ether stands behind it, so a deep pool costs a testnet's operator only gas.
contract DevWETH is ERC20, Ownable {
    constructor() ERC20("Practice Ether", "WETH") Ownable(msg.sender) {}

    function mint(address to, uint256 value) external onlyOwner {
        _mint(to, value);
    }
}
