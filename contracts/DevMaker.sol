// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface IFactory {
    function getPool(address a, address b, uint24 fee) external view returns (IPool);
    function createPool(address a, address b, uint24 fee) external returns (IPool);
}

interface IPool {
    function token0() external view returns (IERC20);
    function token1() external view returns (IERC20);
    function tickSpacing() external view returns (int24);
    function slot0() external view returns (uint160 sqrtPriceX96);
    function initialize(uint160 sqrtPriceX96) external;
    function mint(address to, int24 lower, int24 upper, uint128 amount, bytes calldata data) external;
    function swap(address to, bool zeroForOne, int256 amount, uint160 limit, bytes calldata data)
        external;
}

/// @title The rest of the market, for a practice pool on Uniswap v3
/// @notice It provides the liquidity, and trades the pool to the feed's price as arbitrage would.
contract DevMaker is Ownable {
    using SafeERC20 for IERC20;

    int24 private constant LAST_TICK = 887_272;

    IPool public pool;

    error MakerNotThePool(address caller);

    constructor() Ownable(msg.sender) {}

    /// @dev On a testnet, a stranger may have made the pool first.
    function open(IFactory factory, address a, address b, uint24 fee, uint160 price, uint128 depth)
        external
        onlyOwner
    {
        pool = factory.getPool(a, b, fee);
        if (address(pool) == address(0)) pool = factory.createPool(a, b, fee);
        if (pool.slot0() == 0) pool.initialize(price);
        int24 edge = LAST_TICK - LAST_TICK % pool.tickSpacing();
        pool.mint(address(this), -edge, edge, depth, "");
    }

    function moveTo(uint160 price) external onlyOwner {
        uint160 current = pool.slot0();
        if (price != current) pool.swap(address(this), price < current, type(int128).max, price, "");
    }

    function uniswapV3MintCallback(uint256 owed0, uint256 owed1, bytes calldata) external {
        _pay(owed0, owed1);
    }

    function uniswapV3SwapCallback(int256 owed0, int256 owed1, bytes calldata) external {
        _pay(owed0 > 0 ? uint256(owed0) : 0, owed1 > 0 ? uint256(owed1) : 0);
    }

    function _pay(uint256 owed0, uint256 owed1) private {
        require(msg.sender == address(pool), MakerNotThePool(msg.sender));
        if (owed0 > 0) pool.token0().safeTransfer(msg.sender, owed0);
        if (owed1 > 0) pool.token1().safeTransfer(msg.sender, owed1);
    }
}
