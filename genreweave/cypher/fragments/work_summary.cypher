RETURN w.key AS work, w.title AS title,
    COLLECT { MATCH (a:Author)-[:CREATED]->(w) RETURN a.name ORDER BY a.name } AS authors,
    w.year AS year, w.language AS language,
    COLLECT { MATCH (w)-[:LABELLED]->(g:Genre) RETURN g.name ORDER BY g.name } AS genres,
    COUNT { (w)-[:HAS_CHAPTER]->() } AS chapters, w.words AS words,
    COUNT { (w)<-[:REVIEWS]-() } AS reviews
