// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

import {Till} from "./Till.sol";

/// @title Offers and sale prices
abstract contract Marketplace is Till {
    struct Offer {
        address buyer;
        uint64 placedAt;
        uint256 amount;
    }

    struct Price {
        address seller;
        uint256 amount;
        Split split;
    }

    uint256 public constant offerCancelationDelay = 5 minutes;
    address private constant ANYONE = address(0);

    mapping(uint256 tokenId => Offer) private _offers;
    mapping(uint256 tokenId => mapping(address target => Price)) private _prices;

    event OfferPlaced(
        address indexed _originContract,
        address indexed _bidder,
        address indexed _currencyAddress,
        uint256 _amount,
        uint256 _tokenId,
        bool _convertible
    );
    event CancelOffer(
        address indexed _originContract,
        address indexed _bidder,
        address indexed _currencyAddress,
        uint256 _amount,
        uint256 _tokenId
    );
    event AcceptOffer(
        address indexed _originContract,
        address indexed _bidder,
        address indexed _seller,
        address _currencyAddress,
        uint256 _amount,
        uint256 _tokenId,
        address[] _splitAddresses,
        uint8[] _splitRatios
    );
    event SetSalePrice(
        address indexed _originContract,
        address indexed _currencyAddress,
        address _target,
        uint256 _amount,
        uint256 _tokenId,
        address[] _splitRecipients,
        uint8[] _splitRatios
    );
    event Sold(
        address indexed _originContract,
        address indexed _buyer,
        address indexed _seller,
        address _currencyAddress,
        uint256 _amount,
        uint256 _tokenId
    );

    error OfferOnOwnToken();
    error NoSuchOffer();
    error OfferStillLocked();
    error NotForSale();
    error PriceIs(uint256 amount);

    /// @notice Never expires. `convertible` is only repeated in the event.
    function offer(address origin, uint256 tokenId, address currency, uint256 amount, bool convertible)
        external
        payable
        nonReentrant
        trades(origin, currency)
    {
        require(series.ownerOf(tokenId) != msg.sender, OfferOnOwnToken());
        Offer memory beaten = _offers[tokenId];
        _checkStep(amount, beaten.amount);
        _take(amount);
        _offers[tokenId] = Offer(msg.sender, uint64(block.timestamp), amount);
        _refund(tokenId, beaten.buyer, beaten.amount);
        emit OfferPlaced(origin, msg.sender, ETHER, amount, tokenId, convertible);
    }

    /// @notice Works on a burned token too.
    function cancelOffer(address origin, uint256 tokenId, address currency)
        external
        nonReentrant
        trades(origin, currency)
    {
        Offer memory standing = _offers[tokenId];
        require(standing.buyer == msg.sender, NoSuchOffer());
        require(block.timestamp > standing.placedAt + offerCancelationDelay, OfferStillLocked());
        delete _offers[tokenId];
        _refund(tokenId, msg.sender, standing.amount);
        emit CancelOffer(origin, msg.sender, ETHER, standing.amount, tokenId);
    }

    function acceptOffer(
        address origin,
        uint256 tokenId,
        address currency,
        uint256 amount,
        address[] memory payees,
        uint8[] memory shares
    ) external nonReentrant trades(origin, currency) {
        _checkSeller(tokenId);
        _checkSplit(Split(payees, shares));
        address buyer = _offers[tokenId].buyer;
        require(amount > 0 && amount == _offers[tokenId].amount, NoSuchOffer());
        delete _offers[tokenId];
        delete _prices[tokenId][ANYONE];
        series.transferFrom(msg.sender, buyer, tokenId);
        _payOut(tokenId, amount, Split(payees, shares));
        emit AcceptOffer(origin, buyer, msg.sender, ETHER, amount, tokenId, payees, shares);
    }

    /// @notice The price holds only while its setter holds the token. Target zero is anyone.
    function setSalePrice(
        address origin,
        uint256 tokenId,
        address currency,
        uint256 amount,
        address target,
        address[] memory payees,
        uint8[] memory shares
    ) external nonReentrant trades(origin, currency) {
        _checkSeller(tokenId);
        _checkSplit(Split(payees, shares));
        _prices[tokenId][target] = Price(msg.sender, amount, Split(payees, shares));
        emit SetSalePrice(origin, ETHER, target, amount, tokenId, payees, shares);
    }

    function removeSalePrice(address origin, uint256 tokenId, address target)
        external
        nonReentrant
        trades(origin, ETHER)
    {
        require(series.ownerOf(tokenId) == msg.sender, NotTheHolder());
        delete _prices[tokenId][target];
        emit SetSalePrice(origin, ETHER, target, 0, tokenId, new address[](0), new uint8[](0));
    }

    /// @notice At the price set for the caller or, failing that, for anyone.
    function buy(address origin, uint256 tokenId, address currency, uint256 amount)
        external
        payable
        nonReentrant
        trades(origin, currency)
    {
        address target = _prices[tokenId][msg.sender].amount > 0 ? msg.sender : ANYONE;
        Price memory price = _prices[tokenId][target];
        require(price.amount > 0 && price.seller == series.ownerOf(tokenId), NotForSale());
        require(amount == price.amount, PriceIs(price.amount));
        _checkApproval(price.seller);
        _take(amount);
        delete _prices[tokenId][msg.sender];
        delete _prices[tokenId][ANYONE];
        series.transferFrom(price.seller, msg.sender, tokenId);
        if (_offers[tokenId].buyer == msg.sender) {
            uint256 offered = _offers[tokenId].amount;
            delete _offers[tokenId];
            _refund(tokenId, msg.sender, offered);
        }
        _payOut(tokenId, amount, price.split);
        emit Sold(origin, msg.sender, price.seller, ETHER, amount, tokenId);
    }

    function tokenCurrentOffers(address origin, uint256 tokenId, address currency)
        external
        view
        trades(origin, currency)
        returns (address buyer, uint256 amount, uint256 timestamp, uint8 fee, bool convertible)
    {
        Offer storage standing = _offers[tokenId];
        fee = standing.amount > 0 ? FEE_PERCENT : 0;
        return (standing.buyer, standing.amount, standing.placedAt, fee, false);
    }

    function tokenSalePrices(address origin, uint256 tokenId, address target)
        external
        view
        trades(origin, ETHER)
        returns (address seller, address currency, uint256 amount)
    {
        Price storage price = _prices[tokenId][target];
        return (price.seller, ETHER, price.amount);
    }

    function getSalePrice(address origin, uint256 tokenId, address target)
        external
        view
        trades(origin, ETHER)
        returns (address, address, uint256, address[] memory, uint8[] memory)
    {
        Price storage price = _prices[tokenId][target];
        return (price.seller, ETHER, price.amount, price.split.payees, price.split.shares);
    }
}
