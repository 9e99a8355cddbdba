// Density is the share of the cast's pairs who meet; the lead is the most mentioned character.
CALL (w) {
    MATCH (w)-[:HAS_CHARACTER]->(c:Character) WHERE c.chapters > 0
    WITH count(c) AS present, sum(c.degree) AS degrees, max(c.mentions) AS most, sum(c.mentions) AS total
    RETURN nullIf(present, 0) AS characters,
        toFloat(degrees) / nullIf(present * (present - 1), 0) AS density,
        toFloat(most) / nullIf(total, 0) AS lead_share
}
// The mood of the first, middle and last third of the chapters.
CALL (w) {
    MATCH (w)-[:HAS_CHAPTER]->(c:Chapter)
    WITH c.polarity AS polarity, toInteger(3 * (c.number - 0.5) / COUNT { (w)-[:HAS_CHAPTER]->() }) AS third
    RETURN avg(CASE third WHEN 0 THEN polarity END) AS opening,
        avg(CASE third WHEN 1 THEN polarity END) AS middle,
        avg(CASE third WHEN 2 THEN polarity END) AS ending
}
