// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

import {Till} from "./Till.sol";

/// @title Reserve and scheduled auctions
abstract contract AuctionHouse is Till {
    struct Auction {
        address seller;
        uint64 creationBlock;
        bytes32 kind;
        // Zero until a reserve auction's first bid.
        uint256 start;
        uint256 length;
        uint256 reserve;
        address bidder;
        uint256 bid;
        Split split;
    }

    /// @notice A reserve auction: it starts, and takes the token into escrow, at its first bid.
    bytes32 public constant COLDIE_AUCTION = "COLDIE_AUCTION";
    /// @notice It takes the token into escrow at once, and starts at a set time.
    bytes32 public constant SCHEDULED_AUCTION = "SCHEDULED_AUCTION";
    bytes32 public constant NO_AUCTION = bytes32(0);
    uint256 public constant maxAuctionLength = 7 days;
    uint256 public constant auctionLengthExtension = 15 minutes;

    mapping(uint256 tokenId => Auction) private _auctions;

    event NewAuction(
        address indexed _contractAddress,
        uint256 indexed _tokenId,
        address indexed _auctionCreator,
        address _currencyAddress,
        uint256 _startingTime,
        uint256 _minimumBid,
        uint256 _lengthOfAuction
    );
    event CancelAuction(
        address indexed _contractAddress, uint256 indexed _tokenId, address indexed _auctionCreator
    );
    event AuctionBid(
        address indexed _contractAddress,
        address indexed _bidder,
        uint256 indexed _tokenId,
        address _currencyAddress,
        uint256 _amount,
        bool _startedAuction,
        uint256 _newAuctionLength,
        address _previousBidder
    );
    event AuctionSettled(
        address indexed _contractAddress,
        address indexed _bidder,
        address _seller,
        uint256 indexed _tokenId,
        address _currencyAddress,
        uint256 _amount
    );

    error UnknownAuctionType();
    error InvalidAuctionLength();
    error StartIsNotInTheFuture();
    error AlreadyAtAuction();
    error NotAtAuction();
    error NotTheSeller();
    error BidInOwnAuction();
    error AuctionNotStarted();
    error AuctionHasStarted();
    error AuctionNotEnded();
    error AuctionHasEnded();

    function configureAuction(
        bytes32 kind,
        address origin,
        uint256 tokenId,
        uint256 reserve,
        address currency,
        uint256 length,
        uint256 start,
        address[] memory payees,
        uint8[] memory shares
    ) external nonReentrant trades(origin, currency) {
        _checkSeller(tokenId);
        _checkSplit(Split(payees, shares));
        require(length > 0 && length <= maxAuctionLength, InvalidAuctionLength());
        Auction storage auction = _auctions[tokenId];
        // An earlier holder's may be replaced. It has no bid, or the token would be in escrow.
        require(auction.seller != msg.sender, AlreadyAtAuction());
        auction.seller = msg.sender;
        auction.creationBlock = uint64(block.number);
        auction.kind = kind;
        auction.length = length;
        auction.reserve = reserve;
        auction.split = Split(payees, shares);
        if (kind == SCHEDULED_AUCTION) {
            require(start > block.timestamp, StartIsNotInTheFuture());
            auction.start = start;
            series.transferFrom(msg.sender, address(this), tokenId);
        } else {
            require(kind == COLDIE_AUCTION, UnknownAuctionType());
            require(reserve > 0, AmountIsZero());
        }
        emit NewAuction(origin, tokenId, msg.sender, ETHER, start, reserve, length);
    }

    /// @notice By the seller, or by a later holder, before it starts.
    function cancelAuction(address origin, uint256 tokenId) external nonReentrant trades(origin, ETHER) {
        Auction storage auction = _auctions[tokenId];
        address seller = auction.seller;
        require(seller != address(0), NotAtAuction());
        require(auction.start == 0 || block.timestamp < auction.start, AuctionHasStarted());
        address holder = series.ownerOf(tokenId);
        require(msg.sender == seller || msg.sender == holder, NotTheSeller());
        delete _auctions[tokenId];
        if (holder == address(this)) series.transferFrom(holder, seller, tokenId);
        emit CancelAuction(origin, tokenId, seller);
    }

    function bid(address origin, uint256 tokenId, address currency, uint256 amount)
        external
        payable
        nonReentrant
        trades(origin, currency)
    {
        Auction storage auction = _auctions[tokenId];
        require(auction.seller != address(0), NotAtAuction());
        require(auction.seller != msg.sender, BidInOwnAuction());
        require(amount >= auction.reserve, AmountTooLow(auction.reserve));
        _checkStep(amount, auction.bid);
        _take(amount);
        bool starts = auction.start == 0;
        uint256 newLength;
        if (starts) _start(auction, tokenId);
        else newLength = _extend(auction);
        (address outbid, uint256 beaten) = (auction.bidder, auction.bid);
        (auction.bidder, auction.bid) = (msg.sender, amount);
        _refund(tokenId, outbid, beaten);
        emit AuctionBid(origin, msg.sender, tokenId, ETHER, amount, starts, newLength, outbid);
    }

    /// @notice Anyone may, after the end. With no bid, the token goes back to its seller.
    function settleAuction(address origin, uint256 tokenId) external nonReentrant trades(origin, ETHER) {
        Auction memory auction = _auctions[tokenId];
        require(auction.seller != address(0), NotAtAuction());
        require(auction.start != 0, AuctionNotStarted());
        require(block.timestamp >= auction.start + auction.length, AuctionNotEnded());
        delete _auctions[tokenId];
        if (auction.bidder == address(0)) {
            series.transferFrom(address(this), auction.seller, tokenId);
        } else {
            series.transferFrom(address(this), auction.bidder, tokenId);
            _payOut(tokenId, auction.bid, auction.split);
        }
        emit AuctionSettled(origin, auction.bidder, auction.seller, tokenId, ETHER, auction.bid);
    }

    function auctionBids(address origin, uint256 tokenId)
        external
        view
        trades(origin, ETHER)
        returns (address bidder, address currency, uint256 amount, uint8 fee)
    {
        Auction storage auction = _auctions[tokenId];
        return (auction.bidder, ETHER, auction.bid, auction.bid > 0 ? FEE_PERCENT : 0);
    }

    /// @notice The seller, creation block, start, length, currency, reserve and kind.
    function tokenAuctions(address origin, uint256 tokenId)
        external
        view
        trades(origin, ETHER)
        returns (address, uint256, uint256, uint256, address, uint256, bytes32)
    {
        Auction storage a = _auctions[tokenId];
        return (a.seller, a.creationBlock, a.start, a.length, ETHER, a.reserve, a.kind);
    }

    /// @notice As `tokenAuctions`, and then the payees and their shares.
    function getAuctionDetails(address origin, uint256 tokenId)
        external
        view
        trades(origin, ETHER)
        returns (address, uint256, uint256, uint256, address, uint256, bytes32, address[] memory, uint8[] memory)
    {
        Auction storage a = _auctions[tokenId];
        Split storage split = a.split;
        return (
            a.seller, a.creationBlock, a.start, a.length, ETHER, a.reserve, a.kind, split.payees, split.shares
        );
    }

    function _start(Auction storage auction, uint256 tokenId) private {
        require(series.ownerOf(tokenId) == auction.seller, NotAtAuction());
        _checkApproval(auction.seller);
        auction.start = block.timestamp;
        series.transferFrom(auction.seller, address(this), tokenId);
    }

    /// @return length The auction's new length, or zero if this bid is too early to change it.
    function _extend(Auction storage auction) private returns (uint256 length) {
        require(block.timestamp >= auction.start, AuctionNotStarted());
        uint256 end = auction.start + auction.length;
        require(block.timestamp < end, AuctionHasEnded());
        if (end - block.timestamp < auctionLengthExtension) {
            length = auction.length = block.timestamp + auctionLengthExtension - auction.start;
        }
    }
}
