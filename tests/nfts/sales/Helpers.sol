// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

interface IRoyalties {
    function royaltyInfo(uint256 id, uint256 price) external view returns (address, uint256);
}

/// The registries that SuperRare's Bazaar asks about staking and royalties.
contract Registries {
    function getRewardAccumulatorAddressForUser(address) external pure returns (address) {
        return address(0);
    }

    function getRoyalty(address token, uint256 id, uint256 price)
        external
        view
        returns (address[] memory receivers, uint256[] memory amounts)
    {
        (receivers, amounts) = (new address[](1), new uint256[](1));
        (receivers[0], amounts[0]) = IRoyalties(token).royaltyInfo(id, price);
    }
}

/// A wallet that can be told how to meet a payment.
contract Awkward {
    enum Manner {
        Accept,
        Revert,
        BurnGas,
        Reenter
    }

    Manner private _manner;
    bytes private _reentry;

    function behave(Manner manner, bytes calldata reentry) external {
        (_manner, _reentry) = (manner, reentry);
    }

    function relay(address to, bytes calldata data) external payable {
        (bool worked,) = to.call{value: msg.value}(data);
        require(worked);
    }

    function onERC721Received(address, address, uint256, bytes calldata) external pure returns (bytes4) {
        return this.onERC721Received.selector;
    }

    receive() external payable {
        require(_manner != Manner.Revert);
        while (_manner == Manner.BurnGas) {}
        if (_manner == Manner.Reenter) {
            (bool worked,) = msg.sender.call(_reentry);
            require(worked);
        }
    }
}
