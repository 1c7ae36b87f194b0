-- Times are seconds since 1970. The checks let a slip made by hand be found before anything is read.

CREATE TABLE format (version INTEGER NOT NULL);
INSERT INTO format VALUES (1);

-- One row for each player of a finished game.
CREATE TABLE results (
    id TEXT NOT NULL,
    game TEXT NOT NULL,
    player TEXT NOT NULL CHECK (typeof(player) = 'text'),
    won INTEGER NOT NULL CHECK (won IN (0, 1)),
    score INTEGER CHECK (typeof(score) IN ('integer', 'null')),
    -- The name that they began the game under, if it was another.
    formerly TEXT NOT NULL CHECK (typeof(formerly) = 'text'),
    at REAL NOT NULL CHECK (at BETWEEN 0 AND 3e10),
    PRIMARY KEY (id, player)
);

-- The quips, remarks and awards that have been heard, and when last.
CREATE TABLE lines (text TEXT NOT NULL PRIMARY KEY, at REAL NOT NULL CHECK (at BETWEEN 0 AND 3e10));

-- Each card that has been dealt, in lower case, with the game in which it last came up. Games count from 1.
CREATE TABLE seen (
    deck TEXT NOT NULL,
    text TEXT NOT NULL,
    game INTEGER NOT NULL CHECK (game BETWEEN 0 AND 1e15),
    PRIMARY KEY (deck, text)
);

-- Cards that the table has added or retired. One that came with its deck has the number 0 here.
CREATE TABLE cards (
    deck TEXT NOT NULL,
    text TEXT NOT NULL CHECK (typeof(text) = 'text' AND text <> ''),
    number INTEGER NOT NULL CHECK (typeof(number) = 'integer'),
    retired INTEGER NOT NULL CHECK (retired IN (0, 1)),
    PRIMARY KEY (deck, text)
);

-- With no player: 'louder' and 'faster' in steps, and when someone was last 'forgotten'.
-- For a player: 'extra time' in seconds.
CREATE TABLE settings (
    name TEXT NOT NULL,
    player TEXT NOT NULL CHECK (typeof(player) = 'text'),
    value REAL NOT NULL CHECK (value BETWEEN -1e3 AND CASE name WHEN 'forgotten' THEN 3e10 ELSE 1e3 END),
    PRIMARY KEY (name, player)
);
