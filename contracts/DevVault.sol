// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {ERC4626} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Pausable} from "@openzeppelin/contracts/utils/Pausable.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

/// @title A vault for practice USDC
/// @notice Whatever is sent to it is its interest. Its owner can cap it, pause it, lend it out and
/// take a loss, as happens to real vaults.
contract DevVault is ERC4626, Ownable, Pausable {
    using SafeERC20 for IERC20;

    uint256 public cap = type(uint256).max;
    uint256 public lentOut;

    constructor(IERC20 usdc)
        ERC20("Practice Vault", "vUSDC")
        ERC4626(usdc)
        Ownable(msg.sender)
    {}

    function setCap(uint256 assets) external onlyOwner {
        cap = assets;
    }

    /// @notice So much of what it holds cannot be withdrawn.
    function setLentOut(uint256 assets) external onlyOwner {
        lentOut = assets;
    }

    /// @notice While it is paused, its shares cannot be sent either.
    function setPaused(bool wanted) external onlyOwner {
        if (wanted) _pause();
        else _unpause();
    }

    function writeOff(uint256 assets) external onlyOwner {
        IERC20(asset()).safeTransfer(msg.sender, assets);
    }

    function maxDeposit(address) public view override returns (uint256) {
        return paused() ? 0 : Math.saturatingSub(cap, totalAssets());
    }

    function maxMint(address receiver) public view override returns (uint256) {
        return convertToShares(Math.min(maxDeposit(receiver), type(uint128).max));
    }

    function maxRedeem(address holder) public view override returns (uint256) {
        if (paused()) return 0;
        uint256 liquid = Math.saturatingSub(totalAssets(), lentOut);
        uint256 shares = balanceOf(holder);
        return convertToAssets(shares) <= liquid ? shares : convertToShares(liquid);
    }

    /// @dev Shares have 18 decimals, as those of Morpho's vaults do.
    function _decimalsOffset() internal pure override returns (uint8) {
        return 12;
    }

    function _update(address from, address to, uint256 value) internal override whenNotPaused {
        super._update(from, to, value);
    }
}
