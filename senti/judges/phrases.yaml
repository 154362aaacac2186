# Invented phrases, from which the reader's lessons are put together. A bar separates choices.
topics:
  - subjects: the food is|the soup was|my steak was|the noodles were|their bread is|the dessert was|our meal was|the coffee is|the tacos are|the fish tasted|the salad was|everything tasted
    positive: delicious|fresh|tasty|flavorful|juicy|tender|perfectly cooked|well seasoned|crisp|yummy|authentic|filling|hot and fresh|full of flavor|heavenly|satisfying
    negative: bland|stale|soggy|greasy|burnt|tasteless|overcooked|inedible|too salty|dry|cold|disgusting|rubbery|watery|gross|undercooked|flavorless
  - subjects: the staff is|our waiter was|the owner is|they are|she was|he was|the nurses were|the manager was|service was|the employees are|customer support is|everyone was
    positive: friendly|helpful|polite|attentive|accommodating|professional|kind|welcoming|knowledgeable|honest|prompt|courteous|patient|caring|efficient|quick|nice|sweet
    negative: rude|slow|unhelpful|careless|arrogant|lazy|unprofessional|dishonest|clueless|mean|incompetent|unfriendly|condescending|pushy|inattentive|impatient
  - subjects: the room was|this place is|the store is|the patio is|the bathrooms were|the hotel is|the office was|the atmosphere is|the dining area is
    positive: clean|cozy|spacious|beautiful|comfortable|relaxing|charming|spotless|inviting|well kept|fun|quiet|organized|lovely
    negative: dirty|noisy|cramped|filthy|smelly|run down|ugly|depressing|uncomfortable|messy|outdated|crowded|boring|dingy
  - subjects: the speaker is|this charger is|the app is|the case was|these shoes are|the blender is|the screen is
    positive: sturdy|reliable|easy to use|well made|durable|handy|fast|sleek|useful|well designed
    negative: flimsy|unreliable|hard to use|broken|useless|defective|clunky|cheaply made|buggy|faulty
  - subjects: the prices are|the bill was|their rates are|the price is|the drinks are
    positive: reasonable|fair|affordable|a bargain|worth it|inexpensive
    negative: too high|outrageous|unreasonable|a rip off|ridiculous|expensive
adverbs: very|really|so|always|incredibly|super|extremely|pretty|absolutely|just|quite
nouns: food|service|prices|staff|pizza|selection|quality|atmosphere|experience|drinks|location|sound|product|value|people|work|portions
adjectives:
  positive: great|good|excellent|amazing|wonderful|fantastic|awesome|perfect|outstanding|superb|terrific|nice
  negative: bad|awful|terrible|horrible|poor|mediocre|disappointing|lousy|dreadful|pathetic|subpar|nasty
clauses:
  positive: i love it|i highly recommend them|we will be back|i would buy it again|we had a great time|it was worth every penny|i was not disappointed|they never let me down|i have no complaints|you can't go wrong here|we didn't have to wait long|it is the best in town|this is my favorite spot|they fixed it right away|it works like a charm|i couldn't be happier|there were no problems|we enjoyed every bite|they went out of their way to help|i was impressed|do yourself a favor and try it|it keeps getting better|they got our order right|five stars|thank you so much|i can't wait to return|we never felt rushed|there is plenty to choose from|they care about their customers|i am glad we came|it is great|i like it a lot|they know what they are doing|don't miss it|nothing was wrong with it|we were seated at once|the portions are generous|they don't overcharge you
  negative: i hate it|i would not recommend them|we will never be back|i won't buy it again|we had a miserable time|it was a waste of money|i was disappointed|they let me down|stay away|avoid this place|we waited over an hour|it is the worst in town|this is my least favorite spot|they never fixed it|it stopped working|i want a refund|there were many problems|it made me sick|they ignored us|i was not impressed|go somewhere else|it keeps getting worse|they got our order wrong|one star|nobody apologized|don't bother|we felt rushed|there is little to choose from|they don't care about their customers|i regret coming|it is awful|i didn't like it|they have no idea what they are doing|it sucks|it was nothing special|it had no flavor|the portions are tiny|they overcharged me
  neutral: i ordered the chicken|we came on a tuesday|my sister had the soup|it is next to the bank|they open at nine|i bought it in may|we sat by the window|it comes in a blue box|i paid by card|we were a party of four|i called this morning|they also serve breakfast|i took my car in|it was our first visit|i live nearby|we asked for the menu|the waiter brought the bill|it runs on batteries|i use it in the kitchen|we stayed two nights|my husband got a burger|i spoke to the manager|there is a bar upstairs|we stopped in for lunch|i had an appointment at noon|it is served with rice|i went there yesterday|we shared a pizza|i don't eat meat|i had never been there before|we didn't order dessert|they moved last year
