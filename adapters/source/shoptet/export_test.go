package shoptet

// KnownTopics lets tests ask for every event there is.
var KnownTopics = knownTopics
