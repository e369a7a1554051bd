package engine

var Complete = complete
