// Right solutions within the contest limits. The tests turn each into wrong ones by one edit.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <queue>
#include <set>
#include <string>
#include <vector>
using namespace std;

struct WordleColors {
    int spare[128];
    string color(string hidden, string guess) {
        string colors(5, '-');
        for (int i = 0; i < 5; i++) {
            if (hidden[i] == guess[i]) colors[i] = 'g';
            else spare[int(hidden[i])]++;
        }
        for (int i = 0; i < 5; i++)
            if (colors[i] != 'g' && spare[int(guess[i])]-- > 0) colors[i] = 'y';
        return colors;
    }
};

struct GoThereExactly {
    string walk(int r1, int c1, int r2, int c2, int s) {
        string path = string(abs(c2 - c1), c2 < c1 ? 'L' : 'R') + string(abs(r2 - r1), r2 < r1 ? 'U' : 'D');
        int idle = s - int(path.size());
        if (idle < 0 || idle % 2) return "IMPOSSIBLE";
        string detour = string(idle / 2, c2 < c1 ? 'R' : 'L') + string(idle / 2, c2 < c1 ? 'L' : 'R');
        return detour + path;
    }
};

struct MatchingPatterns {
    string solve(int, vector<int>& L, vector<string>& patterns) {
        vector<vector<int>> rows;
        for (string& pattern : patterns) {
            rows.emplace_back();
            for (char c : pattern) {
                if (c >= 'a') rows.back().push_back(c);
                else for (int i = 0; i < L[c - 'A']; i++) rows.back().push_back(10 * c + i);
            }
            if (rows.back().size() != rows[0].size()) return "";
        }
        vector<int> label(1000);
        for (int i = 0; i < 1000; i++) label[i] = i;
        for (auto& row : rows)
            for (size_t i = 0; i < rows[0].size(); i++) {
                int low = min(label[row[i]], label[rows[0][i]]), high = max(label[row[i]], label[rows[0][i]]);
                if (low != high && high <= 'z') return "";
                replace(label.begin(), label.end(), high, low);
            }
        string word;
        for (int node : rows[0]) word += label[node] <= 'z' ? label[node] : 'q';
        return word;
    }
};

struct ItsWhomYouKnow {
    map<int, int> power;
    map<int, queue<int>> members;
    set<pair<int, int>> order;
    int people;
    void arrive(int clan, int strength) {
        order.erase({-power[clan], clan});
        power[clan] = max(power[clan], strength);
        order.insert({-power[clan], clan});
        members[clan].push(people++);
    }
    long long simulate(int N, int C, int P, vector<int> clans, vector<int> powers, int seed) {
        for (size_t i = 0; i < clans.size(); i++) arrive(clans[i], powers[i]);
        long long state = seed;
        long long sum = 0;
        auto next = [&] { return state = (state * 1103515245 + 12345) & INT_MAX; };
        for (long long round = 1; round <= N; round++) {
            for (int twice = 0; twice < 2; twice++) {
                int clan = next() / 10 % C;
                arrive(clan, next() % P);
            }
            int called = order.begin()->second, who = members[called].front();
            members[called].pop();
            if (members[called].empty()) order.erase(order.begin());
            sum += round * who;
            state += who;
        }
        return sum;
    }
};

struct WordleBack {
    string guess, word;
    bool grey[128], seen[50];
    // Finds a place for an owed letter, moving others aside. '*' is any letter without a grey.
    bool place(char letter, vector<int>& open) {
        for (int i : open) {
            if (seen[i] || (letter == '*' ? !filler(i) : letter == guess[i])) continue;
            seen[i] = true;
            if (word[i] == '?' || place(word[i], open)) return word[i] = letter;
        }
        return false;
    }
    char filler(int i) {
        for (char c = 'Z'; c >= 'A'; c--)
            if (!grey[int(c)] && c != guess[i]) return c;
        return 0;
    }
    string deduce(string given, string colors) {
        guess = word = given;
        vector<int> open;
        string owed;
        for (size_t i = 0; i < guess.size(); i++) {
            if (colors[i] == 'g') continue;
            if (colors[i] == 'y' && grey[int(guess[i])]) return "";
            grey[int(guess[i])] |= colors[i] == '-';
            owed += colors[i] == 'y' ? guess[i] : '*';
            word[i] = '?';
            open.push_back(i);
        }
        for (char letter : owed) {
            memset(seen, 0, sizeof seen);
            if (!place(letter, open)) return "";
        }
        for (int i : open)
            if (word[i] == '*') word[i] = filler(i);
        return word;
    }
};

struct BisquareSums {
    int getSums(int low, int high) {
        set<int> sums;
        for (int x = 0; x <= 10; x++)
            for (int y = x; y <= 10; y++)
                if (low <= x * x + y * y && x * x + y * y <= high) sums.insert(x * x + y * y);
        return sums.size();
    }
};

struct ScrabFortune {
    int copies[128];
    string getMin(string pool, vector<string> board, int threshold) {
        int letters = 0;
        for (string& row : board)
            for (char c : row) copies[int(c)]++, letters++;
        set<char> offered(pool.begin(), pool.end());
        // For each number of hidden letters, the best picks that leave it.
        map<int, pair<int, string>> best{{letters, {0, ""}}};
        for (char c : offered)
            for (auto [hidden, picks] : map(best)) {
                pair<int, string> more{picks.first + 1, picks.second + c};
                auto& known = best.emplace(hidden - copies[int(c)], more).first->second;
                known = min(known, more);
            }
        pair<int, string> answer{99, "IMPOSSIBLE"};
        for (auto& [hidden, picks] : best)
            if (hidden <= threshold) answer = min(answer, picks);
        return answer.second;
    }
};

struct MinePut {
    int getMines(vector<string> board) {
        int width = board[0].size(), cells = board.size() * width, dots = 0, most = 0;
        vector<pair<int, int>> digits;
        for (int i = 0; i < cells; i++) {
            int near = 0, mark = board[i / width][i % width];
            for (int j = 0; j < cells; j++)
                if (max(abs(i / width - j / width), abs(i % width - j % width)) == 1) near |= 1 << j;
            if (mark == '.') dots |= 1 << i;
            else digits.push_back({near, mark - '0'});
        }
        for (int mines = dots; mines; mines = (mines - 1) & dots) {
            bool fits = true;
            for (auto [near, limit] : digits) fits &= __builtin_popcount(mines & near) <= limit;
            if (fits) most = max(most, __builtin_popcount(mines));
        }
        return most;
    }
};
