-- The types of literals. Iterating or indexing a list gives what was put into it.

local List = {}

function List:list() end
