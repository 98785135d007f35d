"""Forms of address that stand before a name, in the languages that write them with a capital."""

_TITLES = """
mr mrs ms miss mister master madam sir dame lord lady dr doctor prof professor capt captain col colonel gen
general major lt lieutenant sgt sergeant rev reverend father mother brother sister aunt uncle cousin king
queen prince princess duke duchess count countess baron baroness emperor empress inspector judge squire
monsieur madame mademoiselle mme mlle mm capitaine docteur comte comtesse
herr frau fräulein hr fr doktor graf gräfin
señor señora señorita sr sra don doña signor signore signora signorina senhor senhora dona pan pani panna paní
"""
TITLES = frozenset(_TITLES.split())
