// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.28;

import {IERC2981} from "@openzeppelin/contracts/interfaces/IERC2981.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";

/// @title The Bazaar's money: what it takes, how it divides a sale, and what it owes
/// @dev The Series is trusted. Payees are not, and are the only other code that runs.
abstract contract Till is ReentrancyGuardTransient {
    enum Reason {
        Refund,
        Proceeds,
        Royalty,
        Fee
    }

    struct Split {
        address[] payees;
        uint8[] shares;
    }

    uint8 public constant minimumBidIncreasePercentage = 10;
    uint8 internal constant FEE_PERCENT = 3;
    address internal constant ETHER = address(0);
    uint256 private constant COMMISSION_PERCENT = 15;
    uint256 private constant MOST_PAYEES = 5;
    uint256 private constant PAYMENT_GAS = 50_000;

    IERC721 public immutable series;
    address public immutable networkBeneficiary;

    mapping(address payee => uint256) private _owed;
    mapping(uint256 tokenId => bool) private _hasSold;

    /// @notice Every wei that leaves a bid, an offer or a sale. `kept` if the receiver refused it.
    event Paid(
        uint256 indexed tokenId, address indexed receiver, Reason reason, uint256 amount, bool kept
    );
    /// @notice All that the payee may now withdraw.
    event Owed(address indexed payee, uint256 amount);

    error OtherCollection();
    error OtherCurrency();
    error NotTheHolder();
    error BazaarNotApproved();
    error AmountIsZero();
    error AmountTooLow(uint256 least);
    error ValueIsNotAmountPlusFee(uint256 expected);
    error InvalidPayees();

    modifier trades(address origin, address currency) {
        require(origin == address(series), OtherCollection());
        require(currency == ETHER, OtherCurrency());
        _;
    }

    constructor(address series_, address beneficiary) {
        series = IERC721(series_);
        networkBeneficiary = beneficiary;
    }

    /// @notice Sends a payee what it once refused, with all the gas it wants. Anyone may ask.
    function withdrawPayments(address payable payee) external nonReentrant {
        _withdraw(payee, payee);
    }

    /// @notice For a caller that can never take ether itself.
    function withdrawPaymentsTo(address payable receiver) external nonReentrant {
        require(receiver != address(0), InvalidPayees());
        _withdraw(msg.sender, receiver);
    }

    /// @notice Where refused payments wait. SuperRare has a second contract for them.
    function payments() external view returns (address) {
        return address(this);
    }

    function payments(address payee) external view returns (uint256) {
        return _owed[payee];
    }

    function _take(uint256 amount) internal view {
        require(amount > 0, AmountIsZero());
        require(msg.value == _withFee(amount), ValueIsNotAmountPlusFee(_withFee(amount)));
    }

    function _refund(uint256 tokenId, address bidder, uint256 amount) internal {
        _pay(tokenId, bidder, Reason.Refund, _withFee(amount));
    }

    /// @dev A first sale bears the commission, and each later one the royalty.
    function _payOut(uint256 tokenId, uint256 amount, Split memory split) internal {
        uint256 proceeds = amount;
        uint256 fees = _withFee(amount) - amount;
        if (_hasSold[tokenId]) {
            (address receiver, uint256 royalty) =
                IERC2981(address(series)).royaltyInfo(tokenId, amount);
            proceeds -= royalty;
            _pay(tokenId, receiver, Reason.Royalty, royalty);
        } else {
            _hasSold[tokenId] = true;
            uint256 commission = amount * COMMISSION_PERCENT / 100;
            proceeds -= commission;
            fees += commission;
        }
        _pay(tokenId, networkBeneficiary, Reason.Fee, fees);
        uint256 rest = proceeds;
        for (uint256 i = split.payees.length - 1; i > 0; --i) {
            uint256 share = proceeds * split.shares[i] / 100;
            rest -= share;
            _pay(tokenId, split.payees[i], Reason.Proceeds, share);
        }
        // With whatever rounding left over, so that no wei is stranded.
        _pay(tokenId, split.payees[0], Reason.Proceeds, rest);
    }

    function _checkSeller(uint256 tokenId) internal view {
        require(series.ownerOf(tokenId) == msg.sender, NotTheHolder());
        _checkApproval(msg.sender);
    }

    function _checkApproval(address seller) internal view {
        require(series.isApprovedForAll(seller, address(this)), BazaarNotApproved());
    }

    function _checkStep(uint256 amount, uint256 standing) internal pure {
        uint256 least = standing + standing * minimumBidIncreasePercentage / 100;
        require(amount >= least, AmountTooLow(least));
    }

    function _checkSplit(Split memory split) internal view {
        uint256 count = split.payees.length;
        require(count <= MOST_PAYEES && count == split.shares.length, InvalidPayees());
        uint256 total;
        for (uint256 i; i < count; ++i) {
            require(split.payees[i] != address(0) && split.payees[i] != address(this), InvalidPayees());
            total += split.shares[i];
        }
        require(total == 100, InvalidPayees());
    }

    function _withFee(uint256 amount) private pure returns (uint256) {
        return amount + amount * FEE_PERCENT / 100;
    }

    /// @dev Never reverts, so no receiver can hold up a sale or stop itself being outbid.
    function _pay(uint256 tokenId, address receiver, Reason reason, uint256 amount) private {
        if (amount == 0) return;
        bool sent;
        // In assembly, as Solidity would copy whatever the receiver returns, at our expense.
        assembly ("memory-safe") {
            sent := call(PAYMENT_GAS, receiver, amount, 0, 0, 0, 0)
        }
        if (!sent) emit Owed(receiver, _owed[receiver] += amount);
        emit Paid(tokenId, receiver, reason, amount, !sent);
    }

    function _withdraw(address payee, address payable receiver) private {
        uint256 amount = _owed[payee];
        delete _owed[payee];
        emit Owed(payee, 0);
        Address.sendValue(receiver, amount);
    }
}
