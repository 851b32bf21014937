// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

import {Ownable, Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {IERC165} from "@openzeppelin/contracts/interfaces/IERC165.sol";
import {IERC2981} from "@openzeppelin/contracts/interfaces/IERC2981.sol";
import {IERC4906} from "@openzeppelin/contracts/interfaces/IERC4906.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

/// @title The tokens of one portal
/// @notice The portal's operator mints, and each token's creator is a Golem's wallet. The operator
/// can neither move nor burn a token, nor change the URI that it was minted with.
contract Series is ERC721, IERC2981, IERC4906, Ownable2Step {
    struct Work {
        // Outlives a burn, so that an id is never used twice.
        address creator;
        uint16 royaltyBps;
        // Zero until the creator passes its royalties on.
        address heir;
        string mintedURI;
        string revisedURI;
    }

    uint16 public constant LARGEST_ROYALTY_BPS = 5000;
    uint256 private constant WHOLE_BPS = 10_000;
    bytes4 private constant ERC4906_INTERFACE_ID = 0x49064906;

    /// @notice The collection's own metadata (ERC-7572).
    string public contractURI;
    /// @notice Tokens minted and not burned.
    uint256 public totalSupply;

    mapping(uint256 tokenId => Work) private _works;

    event Minted(uint256 indexed tokenId, address indexed creator, string uri);
    event Revised(uint256 indexed tokenId, string uri);
    event RoyaltiesPassed(uint256 indexed tokenId, address indexed receiver);
    event ContractURIUpdated();

    error SeriesIdUnavailable(uint256 tokenId);
    error SeriesEmptyURI();
    error SeriesRoyaltyTooLarge(uint16 royaltyBps);
    error SeriesNotCreator(uint256 tokenId, address caller);
    error SeriesNotHolder(uint256 tokenId, address caller);
    error SeriesNotRoyaltyReceiver(uint256 tokenId, address caller);
    error SeriesZeroRoyaltyReceiver();

    constructor(string memory name_, string memory symbol_, string memory contractURI_)
        ERC721(name_, symbol_)
        Ownable(msg.sender)
    {
        contractURI = contractURI_;
    }

    /// @notice Mints to the creator. The portal chooses the id, from 1, so a repeat reverts.
    function mint(uint256 tokenId, address creator, uint16 royaltyBps, string calldata uri)
        external
        onlyOwner
    {
        Work storage work = _works[tokenId];
        if (tokenId == 0 || work.creator != address(0)) revert SeriesIdUnavailable(tokenId);
        if (bytes(uri).length == 0) revert SeriesEmptyURI();
        if (royaltyBps > LARGEST_ROYALTY_BPS) revert SeriesRoyaltyTooLarge(royaltyBps);
        work.creator = creator;
        work.royaltyBps = royaltyBps;
        work.mintedURI = uri;
        ++totalSupply;
        _mint(creator, tokenId);
        emit Minted(tokenId, creator, uri);
    }

    /// @notice Publishes a revision. The operator may too, as it pays the gas of paper Golems.
    function updateTokenMetadata(uint256 tokenId, string calldata uri) external {
        _requireOwned(tokenId);
        Work storage work = _works[tokenId];
        if (msg.sender != work.creator && msg.sender != owner()) {
            revert SeriesNotCreator(tokenId, msg.sender);
        }
        if (bytes(uri).length == 0) revert SeriesEmptyURI();
        work.revisedURI = uri;
        emit Revised(tokenId, uri);
        emit MetadataUpdate(tokenId);
    }

    /// @notice Only the holder: approving a marketplace must not let it destroy the token.
    function burn(uint256 tokenId) external {
        if (msg.sender != _requireOwned(tokenId)) revert SeriesNotHolder(tokenId, msg.sender);
        --totalSupply;
        _burn(tokenId);
    }

    /// @notice Lets whoever receives a token's royalties bequeath them, as a dying Golem does.
    function passRoyalties(uint256 tokenId, address receiver) external {
        if (msg.sender != _royaltyReceiver(tokenId)) {
            revert SeriesNotRoyaltyReceiver(tokenId, msg.sender);
        }
        if (receiver == address(0)) revert SeriesZeroRoyaltyReceiver();
        _works[tokenId].heir = receiver;
        emit RoyaltiesPassed(tokenId, receiver);
    }

    function setContractURI(string calldata uri) external onlyOwner {
        contractURI = uri;
        emit ContractURIUpdated();
    }

    /// @notice Zero for an id that was never minted.
    function tokenCreator(uint256 tokenId) external view returns (address) {
        return _works[tokenId].creator;
    }

    /// @notice The URI at minting, whatever was revised or burned since.
    function mintedURI(uint256 tokenId) external view returns (string memory) {
        return _works[tokenId].mintedURI;
    }

    function royaltyInfo(uint256 tokenId, uint256 salePrice)
        external
        view
        returns (address receiver, uint256 royaltyAmount)
    {
        return (_royaltyReceiver(tokenId), salePrice * _works[tokenId].royaltyBps / WHOLE_BPS);
    }

    function tokenURI(uint256 tokenId) public view override returns (string memory) {
        _requireOwned(tokenId);
        Work storage work = _works[tokenId];
        return bytes(work.revisedURI).length == 0 ? work.mintedURI : work.revisedURI;
    }

    function supportsInterface(bytes4 id) public view override(ERC721, IERC165) returns (bool) {
        return id == type(IERC2981).interfaceId || id == ERC4906_INTERFACE_ID
            || super.supportsInterface(id);
    }

    function _royaltyReceiver(uint256 tokenId) private view returns (address) {
        Work storage work = _works[tokenId];
        return work.heir == address(0) ? work.creator : work.heir;
    }
}
