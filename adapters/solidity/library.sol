// The built-in types through which a project's values pass.

interface array {}

interface table {}

interface message {
    address sender;
    uint256 value;
    bytes data;
}

interface chain {
    uint256 number;
    uint256 timestamp;
    uint256 chainid;
}

message constant msg = 0;
chain constant block = 0;

function keccak256(bytes memory data) returns (bytes32);
